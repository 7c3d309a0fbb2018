<?php
// What WordPress's index.php does, with our configuration.
define('WP_USE_THEMES', true);
$_SERVER['HTTP_HOST'] = substr(getenv('BLOG_ORIGIN'), strlen('http://'));
$_SERVER['PHP_SELF'] = $_SERVER['SCRIPT_NAME'] = '/index.php';
unset($_SERVER['PATH_INFO']);

require __DIR__ . '/config.php';
require ABSPATH . 'wp-settings.php';
wp();
require ABSPATH . WPINC . '/template-loader.php';
