<?php
// Installs the blog that the JSON in the first argument describes. WordPress makes the image sizes itself.
$blog = json_decode($argv[1]);
$_SERVER['HTTP_HOST'] = 'blog.invalid';
define('WP_INSTALLING', true);
define('WP_DEFAULT_THEME', $blog->theme);
require __DIR__ . '/config.php';
(new mysqli('localhost', DB_USER, '', '', 0, getenv('BLOG_SOCKET')))->query('CREATE DATABASE ' . DB_NAME);
require ABSPATH . 'wp-settings.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

const POSTED = '2024-05-01 12:00:00';

function upload(string $file, string $name, int $post = 0): int
{
    $upload = wp_upload_bits($name, null, file_get_contents($file), '2024/05');
    $attachment = ['post_title' => pathinfo($name, PATHINFO_FILENAME), 'post_mime_type' => $upload['type']];
    $id = wp_insert_attachment($attachment, $upload['file'], $post);
    wp_update_attachment_metadata($id, wp_generate_attachment_metadata($id, $upload['file']));
    return $id;
}

function image_block(int $id, string $link): string
{
    $image = sprintf('<img src="%s" alt="" class="wp-image-%d"/>', wp_get_attachment_image_url($id, 'large'), $id);
    $href = ['media' => wp_get_attachment_url($id), 'attachment' => get_attachment_link($id)][$link] ?? null;
    $figure = '<figure class="wp-block-image size-large">' . ($href ? "<a href=\"$href\">$image</a>" : $image) . '</figure>';
    return get_comment_delimited_block_content('core/image', ['id' => $id, 'sizeSlug' => 'large', 'linkDestination' => $link], $figure);
}

function gallery(array $ids, string $editor, string $link): string
{
    if ($editor === 'classic') {
        return sprintf('[gallery ids="%s" link="%s"]', implode(',', $ids), $link === 'media' ? 'file' : $link);
    }
    $images = implode('', array_map(fn($id) => image_block($id, $link), $ids));
    $figure = "<figure class=\"wp-block-gallery has-nested-images columns-default is-cropped\">$images</figure>";
    return get_comment_delimited_block_content('core/gallery', ['linkTo' => $link], $figure);
}

wp_install('Field Notes', 'editor', 'editor@blog.invalid', true);
foreach (get_posts(['post_type' => ['post', 'page'], 'post_status' => 'any']) as $sample) {
    wp_delete_post($sample->ID, true);
}
$wp_rewrite->set_permalink_structure('/%year%/%monthnum%/%postname%/');
update_option('posts_per_page', 2);
set_theme_mod('custom_logo', upload($blog->logo, 'field-notes.png'));
update_option('site_logo', get_theme_mod('custom_logo'));

foreach ($blog->posts as $entry) {
    $post = wp_insert_post(['post_title' => $entry->title, 'post_status' => 'publish', 'post_date' => POSTED, 'post_author' => 1]);
    $ids = array_map(fn($photo) => upload($photo->file, $photo->name, $post), $entry->photos);
    $text = '<p>Pictures from the day.</p>';
    wp_update_post(['ID' => $post, 'post_content' => wp_slash($text . gallery($ids, $entry->editor, $entry->link))]);
    set_post_thumbnail($post, $ids[0]);
    wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => 'Reader 1', 'comment_content' => 'Lovely light.']);
}

// WordPress builds its rewrite rules on the first request when there are none.
delete_option('rewrite_rules');
