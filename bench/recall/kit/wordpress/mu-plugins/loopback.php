<?php
// No update checks, mail, Gravatar or emoji images: nothing may leave loopback.
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_false');
add_filter('get_avatar_url', fn() => home_url('/avatar/reader.png'));
remove_action('wp_head', 'print_emoji_detection_script', 7);
remove_action('embed_head', 'print_emoji_detection_script');
remove_action('wp_head', 'wp_resource_hints', 2);

// The database is made once, and served on a different port each time.
add_filter('pre_option_upload_path', fn() => getenv('BLOG_UPLOADS'));
add_filter('pre_option_upload_url_path', fn() => home_url('/wp-content/uploads'));
add_filter('the_content', fn($content) => str_replace('http://blog.invalid', home_url(), $content), 1);
