<?php
// For `php -S`: only the wiki's entry points and pictures are served.

$path = parse_url( $_SERVER['REQUEST_URI'], PHP_URL_PATH );
if ( preg_match( '#^/(resources|skins|extensions)/[\w/.-]+\.(svg|png|gif)$#', $path ) ) {
	return false;
}
if ( $path === '/logo.svg' ) {
	header( 'Content-Type: image/svg+xml' );
	readfile( __DIR__ . '/logo.svg' );
	exit;
}
$entry = preg_match( '#^/(index\.php|wiki/|$)#', $path ) ? '/index.php' : $path;
if ( !in_array( $entry, [ '/index.php', '/load.php', '/api.php', '/rest.php' ], true ) ) {
	http_response_code( 404 );
	exit;
}
if ( $entry === '/load.php' && !isset( $_GET['user'] ) ) {
	// Styles and scripts take long to build, and no episode changes them.
	$saved = __DIR__ . '/cache/load-' . sha1( $_SERVER['QUERY_STRING'] ?? '' );
	if ( is_file( $saved ) ) {
		header( 'Content-Type: text/' . ( ( $_GET['only'] ?? '' ) === 'styles' ? 'css' : 'javascript' ) . '; charset=utf-8' );
		header( 'Cache-Control: max-age=86400' );
		readfile( $saved );
		exit;
	}
	ob_start( static function ( $body ) use ( $saved ) {
		if ( http_response_code() === 200 && $body !== '' ) {
			file_put_contents( $saved, $body );
		}
		return $body;
	} );
}
// It would compress what is saved above, and nothing is gained on loopback.
unset( $_SERVER['HTTP_ACCEPT_ENCODING'] );
$_SERVER['SCRIPT_NAME'] = $entry;
chdir( $_SERVER['DOCUMENT_ROOT'] );
require $_SERVER['DOCUMENT_ROOT'] . $entry;
