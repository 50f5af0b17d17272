<?php
// The wiki's settings. All that it writes is in this folder, and it reaches no network.

$wgSitename = 'Isles Wiki';
$wgServer = 'http://127.0.0.1:' . ( $_SERVER['SERVER_PORT'] ?? 80 );
$wgScriptPath = $wgResourceBasePath = '';
$wgArticlePath = '/wiki/$1';
$wgLogos = [ '1x' => '/logo.svg' ];
$wgFavicon = '/logo.svg';
$wgLocaltimezone = 'UTC';
$wgDefaultSkin = 'vector';
wfLoadSkin( 'Vector' );
foreach ( [ 'WikiEditor', 'ParserFunctions' ] as $name ) {
	wfLoadExtension( $name, "$IP/extensions-core/$name/extension.json" );
}

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = __DIR__;
$sqlite = [ 'type' => 'sqlite', 'dbDirectory' => __DIR__, 'variables' => [ 'synchronous' => 'OFF' ] ];
$wgDBservers = [ [ 'dbname' => 'wiki', 'load' => 1, 'flags' => DBO_DEFAULT ] + $sqlite ];
// Sessions and jobs are written while the wiki's own database is locked, so each has another.
$apart = $sqlite + [ 'tablePrefix' => '', 'trxMode' => 'IMMEDIATE', 'flags' => 0 ];
$wgObjectCaches[CACHE_DB] = [ 'class' => SqlBagOStuff::class, 'server' => [ 'dbname' => 'wikicache' ] + $apart ];
$wgObjectCaches['db-replicated'] = $wgObjectCaches[CACHE_DB];
$wgJobTypeConf['default'] = [ 'class' => 'JobQueueDB', 'server' => [ 'dbname' => 'wiki_jobqueue' ] + $apart ];
$wgResourceLoaderUseObjectCacheForDeps = true;
$wgMainCacheType = $wgParserCacheType = CACHE_NONE;
$wgSessionCacheType = $wgMessageCacheType = CACHE_DB;
$wgCachePages = false;
$wgCacheDirectory = $wgTmpDirectory = __DIR__ . '/cache';
$wgLocalisationCacheConf = [ 'store' => 'array', 'manualRecache' => true ] + $wgLocalisationCacheConf;

$wgSecretKey = file_get_contents( __DIR__ . '/secret' );
$wgAuthenticationTokenVersion = null; // the cookie that signs in then holds the user's own token
$wgCookiePrefix = 'wiki';

$wgEnableEmail = $wgEnableUploads = $wgPingback = $wgUseRCPatrol = $wgUseNPPatrol = false;
$wgUseSiteCss = $wgUseSiteJs = false;
$wgRateLimits = [];
$wgGroupPermissions['*']['edit'] = $wgGroupPermissions['*']['createaccount'] = false;
// What these change is not among a task's state.
foreach ( [ 'import', 'importupload', 'mergehistory', 'managechangetags', 'deletechangetags', 'changetags' ] as $right ) {
	$wgRevokePermissions['user'][$right] = true;
}
$wgEnableBotPasswords = false;
// Otherwise saving a page would also put it on the watchlist.
$wgDefaultUserOptions['watchdefault'] = $wgDefaultUserOptions['watchcreations'] = 0;
$wgDefaultUserOptions['rcenhancedfilters-seen-tour'] = $wgDefaultUserOptions['wlenhancedfilters-seen-tour'] = 1;
// All editors are on one address here, so a block of one must not spread to it.
$wgHooks['AbortAutoblock'][] = static fn () => false;
