<?php
// Stands in for Debian's wp-config.php, which reads /etc/wordpress. The bench changes nothing outside its own folders.
define('ABSPATH', '/usr/share/wordpress/');
define('DB_HOST', 'localhost:' . getenv('BLOG_SOCKET'));
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('BLOG_ORIGIN'));
define('WP_SITEURL', WP_HOME);
define('WPMU_PLUGIN_DIR', __DIR__ . '/mu-plugins');
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
