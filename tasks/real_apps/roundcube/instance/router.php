<?php
// PHP's server asks this file about every request. It serves Roundcube's one page and its static files.

$path = explode('?', $_SERVER['REQUEST_URI'])[0];
if ($path !== '/' && $path !== '/index.php') {
    $folders = '(skins|plugins|program/js|program/resources)';
    $types = '(css|js|html|svg|png|gif|jpg|ico|woff2?|tiff?|webp|pdf)';
    // For a path that is no file, PHP would run the nearest script above it.
    if (preg_match("~^/$folders(/\w[\w.-]*)+\.$types\$~D", $path) && is_file($_SERVER['DOCUMENT_ROOT'] . $path)) {
        return false;
    }
    http_response_code(404);
    exit('Not found');
}

$data = getenv('ROUNDCUBE_DATA');
ini_set('open_basedir', implode(':', [
    $data, __DIR__, '/var/lib/roundcube', '/usr/share/roundcube', '/usr/share/php', '/usr/share/javascript',
    '/usr/share/nodejs', '/etc/roundcube/defaults.inc.php', '/etc/roundcube/mimetypes.php',
    '/etc/roundcube/plugins', '/etc/mime.types',
]));

// Lists and searches are no page loads, so only the server knows where a policy has looked.
if (in_array($_GET['_action'] ?? '', ['list', 'search'], true) && ($_GET['_task'] ?? '') === 'mail') {
    file_put_contents("$data/temp/lookups", $_SERVER['QUERY_STRING'] . "\n", FILE_APPEND);
}

define('RCMAIL_CONFIG_DIR', __DIR__);
require '/usr/share/roundcube/index.php';
