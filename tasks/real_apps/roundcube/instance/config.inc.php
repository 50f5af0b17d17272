<?php
// Roundcube's settings. The machine's own, in /etc/roundcube/config.inc.php, are never read.

$data = getenv('ROUNDCUBE_DATA');
$config = [
    'db_dsnw' => "sqlite:///$data/roundcube.db",
    'temp_dir' => "$data/temp",
    'log_dir' => "$data/temp",
    'imap_host' => getenv('ROUNDCUBE_IMAP'),
    'imap_auth_type' => 'IMAP',
    'smtp_host' => getenv('ROUNDCUBE_SMTP'),
    'smtp_user' => '',
    'smtp_pass' => '',
    'smtp_log' => false,
    'auto_create_user' => false,
    'login_rate_limit' => 0,
    'session_lifetime' => 30 * 24 * 60, // minutes: a slow policy stays signed in
    'disabled_actions' => ['utils.modcss'], // which fetches a mail's style sheets from other hosts
    'keyservers' => [],
    'language' => 'en_US',
];
