"""The preferences that every Thunderbird profile starts with."""

ACCOUNT = "mailbox://nobody@Local%20Folders"

_OFF = (
    # Nothing greets, asks or reports.
    *("mail.shell.checkDefaultClient", "mailnews.start_page.enabled", "mail.inappnotifications.enabled"),
    *("datareporting.policy.dataSubmissionEnabled", "datareporting.healthreport.uploadEnabled"),
    *("toolkit.telemetry.unified", "toolkit.telemetry.archive.enabled", "app.update.enabled"),
    *("extensions.update.enabled", "extensions.getAddons.cache.enabled", "extensions.blocklist.enabled"),
    *("network.captive-portal-service.enabled", "network.connectivity-service.enabled"),
    *("mail.spotlight.enable", "mail.chat.enabled", "mail.biff.show_alert", "mail.biff.play_sound"),
    # With no network it would go offline, and keep what is sent in the Outbox.
    *("offline.autoDetect", "network.manage-offline-status"),
    # Its index fills in the background, so what a search of all folders finds would depend on the moment.
    "mailnews.database.global.indexer.enabled",
    # Nothing is stored, or moves, by itself.
    *("mail.compose.autosave", "mail.collect_email_address_outgoing", "mail.prompt_purge_threshold"),
    *("general.smoothScroll", "widget.gtk.overlay-scrollbars.enabled", "mail.spellcheck.inline"),
    *("mailnews.show_send_progress", "mail.tabs.drawInTitlebar", "mail.identity.id1.compose_html"),
)
PREFERENCES: dict[str, object] = {
    **dict.fromkeys(_OFF, False),
    **{"mail.rights.version": 1, "mailnews.start_page_override.mstone": "ignore"},
    **{"ui.prefersReducedMotion": 1, "ui.caretBlinkTime": 0, "gfx.webrender.software": True},
    # On the fast clock, a busy machine would look like a script or a server that hangs.
    **{"dom.max_chrome_script_run_time": 0, "dom.max_script_run_time": 0, "mailnews.tcptimeout": 6000},
    # A table shows three times as many mails as cards do.
    "mail.threadpane.listview": 1,
    # No threads. An ignored mail stays listed, or a stray "k" would hide it with no trace in its file.
    "mailnews.default_view_flags": 8,
    **{"mail.pane_config.dynamic": 0, "mail.uidensity": 0},
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "security.dialog_enable_delay": 0,
    "extensions.autoDisableScopes": 0,  # it would ask before it runs our add-on
    # Only its place tells that a mail is junk.
    **{"mail.spam.manualMark": True, "mail.server.server1.moveOnSpam": True},
    "mail.spam.markAsNotJunkMarksUnRead": False,  # taking that mark back would leave a side effect
    "mail.server.server1.spamActionTargetAccount": ACCOUNT,
    **{"mail.accountmanager.accounts": "account1", "mail.accountmanager.defaultaccount": "account1"},
    **{"mail.account.account1.server": "server1", "mail.account.account1.identities": "id1"},
    **{"mail.accountmanager.localfoldersserver": "server1", "mail.server.server1.type": "none"},
    **{"mail.server.server1.hostname": "Local Folders", "mail.server.server1.userName": "nobody"},
    "mail.server.server1.directory-rel": "[ProfD]Mail/Local Folders",
    "mail.server.server1.storeContractID": "@mozilla.org/msgstore/berkeleystore;1",
    **{"mail.identity.id1.valid": True, "mail.identity.id1.smtpServer": "smtp1"},
    **{"mail.identity.id1.reply_on_top": 1, "mail.identity.id1.archive_granularity": 0},
    "mail.identity.id1.fcc_folder": f"{ACCOUNT}/Sent",
    "mail.identity.id1.draft_folder": f"{ACCOUNT}/Drafts",
    "mail.identity.id1.archive_folder": f"{ACCOUNT}/Archives",
    **{"mail.smtpservers": "smtp1", "mail.smtp.defaultserver": "smtp1"},
    **{"mail.smtpserver.smtp1.hostname": "127.0.0.1", "mail.smtpserver.smtp1.authMethod": 1},
}

_INBOX = {"mode": "mail3PaneTab", "ext": {}, "state": {"firstTab": True, "folderURI": f"{ACCOUNT}/Inbox"}}
VIEWS = {
    "session.json": {
        "rev": 0,
        "windows": [{"type": "3pane", "tabs": {"rev": 0, "selectedIndex": 0, "tabs": [_INBOX]}}],
    },
    "xulstore.json": {
        "chrome://messenger/content/messenger.xhtml": {
            "quickFilterBar": {"visible": "true"},
            "status-bar": {"hidden": "true"},  # its messages come and go by the clock
            "messagepaneboxwrapper": {"height": "300"},
            "folderPaneBox": {"width": "220"},
        }
    },
}

# Enter in the quick filter opens that search all the same, and its "no messages" would be untrue.
STYLE = b"""\
#showEmpty > * { display: none !important }
#showEmpty::before {
  content: "This search is turned off. Use the quick filter, or Search Messages (Ctrl+Shift+F).";
}
"""
