"""LibreOffice Calc, Writer and Impress."""

import configparser
from functools import cache
from xml.etree.ElementTree import Element, SubElement, tostring

from gui_gym.core.locale import Locale
from gui_gym.core.translations import _
from gui_gym.envs.desktop.program import Program

_PROGRAM = "/usr/lib/libreoffice/program"
_PARTS = {
    "lib/libreoffice/program/libvclplug_gtk3lo.so": "libreoffice-gtk3",  # it alone speaks AT-SPI
    "lib/libreoffice/program/resource/zh_CN": "libreoffice-l10n-zh-cn",
    # What a policy reaches for in the shell.
    "lib/python3/dist-packages/openpyxl": "python3-openpyxl",
    "lib/python3/dist-packages/docx": "python3-docx",
}
_OOXML = "application/vnd.openxmlformats-officedocument"
_ODF = "application/vnd.oasis.opendocument"
_FACTORY = "Setup/Office/Factories/org.openoffice.Setup:Factory['com.sun.star.{}']"
_AUTOCORRECTIONS = (
    "UseReplacementTable TwoCapitalsAtStart CapitalAtStartSentence ChangeUnderlineWeight SetInetAttribute "
    "ChangeOrdinalNumber ChangeDash RemoveDoubleSpaces ReplaceSingleQuote ReplaceDoubleQuote "
    "CorrectAccidentalCapsLock"
)
_PREFERENCES: dict[str, dict[str, object]] = {
    # Nothing greets, asks or recovers.
    "Setup/Product": {
        "ooSetupLastVersion": "99.0",
        "LastTimeGetInvolvedShown": 2**40,
        "LastTimeDonateShown": 2**40,
    },
    "Office.Common/Misc": {
        "FirstRun": False,
        "ShowTipOfTheDay": False,
        "UseOpenCL": False,
        "UseLocking": False,
        "SymbolSet": 0,
    },
    "Office.Java/VirtualMachine": {"Enable": False},
    "Office.Common/Save/Document": {"WarnAlienFormat": False, "CreateBackup": False},
    "Office.Recovery/AutoSave": {"Enabled": False},
    "Office.Recovery/RecoveryInfo": {"Enabled": False},
    "Office.Impress/Misc/NewDoc": {"AutoPilot": False},
    # What is typed is what arrives.
    "Office.Common/AutoCorrect": dict.fromkeys(_AUTOCORRECTIONS.split(), False),
    "Office.Calc/Input": {"AutoInput": False},
    "Office.Writer/AutoFunction/Completion": {"Enable": False},
    "Office.Writer/AutoFunction/Format/ByInput": {"Enable": False},
    "Office.Linguistic/SpellChecking": {"IsSpellAuto": False},
    "Office.Linguistic/GrammarChecking": {"IsAutoCheck": False},
    # Nothing moves by itself.
    "Office.Common/Accessibility": {"IsAllowAnimatedGraphics": False, "IsAllowAnimatedText": False},
}
# New files are saved in the formats that the verifiers read.
_MICROSOFT_FORMATS: dict[str, dict[str, object]] = {
    _FACTORY.format("sheet.SpreadsheetDocument"): {"ooSetupFactoryDefaultFilter": "Calc MS Excel 2007 XML"},
    _FACTORY.format("text.TextDocument"): {"ooSetupFactoryDefaultFilter": "MS Word 2007 XML"},
    _FACTORY.format("presentation.PresentationDocument"): {
        "ooSetupFactoryDefaultFilter": "Impress MS PowerPoint 2007 XML"
    },
}
# A hard world has LibreOffice's own habits instead: it asks before it saves in those, and heeds locks.
_OWN_HABITS: dict[str, dict[str, object]] = {
    "Office.Common/Save/Document": {**_PREFERENCES["Office.Common/Save/Document"], "WarnAlienFormat": True},
    "Office.Common/Misc": {**_PREFERENCES["Office.Common/Misc"], "UseLocking": True},
}

# Impress 7.4 may save the text that is being edited at its earlier length, so that the screen is right and
# the file wrong. Asking each shape where its text ends makes it look again.
_MACRO_ADDRESS = "vnd.sun.star.script:Standard.Saving.MeasureTexts?language=Basic&location=application"
_LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"'
_MACRO = {
    "script.xlc": f"""<library:libraries {_LIBRARY}>
<library:library library:name="Standard"/></library:libraries>""",
    "Standard/script.xlb": f"""<library:library {_LIBRARY} library:name="Standard">
<library:element library:name="Saving"/></library:library>""",
    "Standard/Saving.xba": """<script:module xmlns:script="http://openoffice.org/2000/script"
script:name="Saving">
Sub MeasureTexts(saving)
    If saving.Source.supportsService("com.sun.star.presentation.PresentationDocument") Then
        On Error Resume Next
        page = saving.Source.CurrentController.CurrentPage
        For index = 0 To page.Count - 1
            ending = page.getByIndex(index).getEnd()
        Next
    End If
End Sub
</script:module>""",
}


def profile(t: Locale) -> dict[str, bytes]:
    return _profile(t(_("en-US", "setting: the language of LibreOffice")), t.is_hard)


@cache
def _profile(language: str, is_hard: bool) -> dict[str, bytes]:
    chosen: dict[str, dict[str, object]] = {
        "Setup/Office": {"ooSetupInstCompleted": True, "LastCompatibilityCheckID": _build()},
        "Setup/L10N": {"ooLocale": language, "ooSetupSystemLocale": language},
        "Office.Linguistic/General": {"UILocale": language},
    }
    root = Element("oor:items", {"xmlns:oor": "http://openoffice.org/2001/registry"})
    for path, settings in {
        **_PREFERENCES,
        **(_OWN_HABITS if is_hard else _MICROSOFT_FORMATS),
        **chosen,
    }.items():
        for name, value in settings.items():
            item = SubElement(root, "item", {"oor:path": f"/org.openoffice.{path}"})
            setting = SubElement(item, "prop", {"oor:name": name, "oor:op": "fuse"})
            SubElement(setting, "value").text = str(value).lower() if isinstance(value, bool) else str(value)
    for event in ("OnSave", "OnSaveAs", "OnCopyTo"):
        item = SubElement(
            root, "item", {"oor:path": "/org.openoffice.Office.Events/ApplicationEvents/Bindings"}
        )
        binding = SubElement(item, "node", {"oor:name": event, "oor:op": "replace"})
        SubElement(SubElement(binding, "prop", {"oor:name": "BindingURL"}), "value").text = _MACRO_ADDRESS
    files = {"registrymodifications.xcu": tostring(root), "extensions/buildid": f"{_build()}\n".encode()}
    files |= {f"basic/{name}": text.encode() for name, text in _MACRO.items()}
    # Without these and the build's id, it would set its extensions up and then start again.
    files |= {f"extensions/{kind}/lastsynchronized": b"1" for kind in ("bundled", "shared")}
    return {f".config/libreoffice/4/user/{name}": content for name, content in files.items()}


def _build() -> str:
    facts = configparser.ConfigParser(interpolation=None, strict=False)
    facts.read(f"{_PROGRAM}/versionrc")
    return facts.get("Version", "buildid", fallback="")


def _part(name: str, title: str, place: int, aliases: list[str], opens: list[str]) -> Program:
    return Program(
        name,
        title,
        [f"lo{name}", "--nologo"],
        parts={f"lo{name}": f"libreoffice-{name}", **_PARTS},
        icon=f"libreoffice-{name}",
        window_class=f"libreoffice-{name}",
        place=place,
        aliases=aliases,
        settings=profile,
        entry=f"libreoffice-{name}.desktop",
        opens=opens,
        other_executables=["libreoffice", "soffice"],
        translation="lib/libreoffice/program/resource/zh_CN/LC_MESSAGES/sfx.mo",
    )


PROGRAMS = [
    _part(
        "calc",
        _("LibreOffice Calc"),
        4,
        ["spreadsheet", "excel"],
        [f"{_OOXML}.spreadsheetml.sheet", f"{_ODF}.spreadsheet", "text/csv"],
    ),
    _part(
        "writer",
        _("LibreOffice Writer"),
        5,
        ["word"],
        [f"{_OOXML}.wordprocessingml.document", f"{_ODF}.text"],
    ),
    _part(
        "impress",
        _("LibreOffice Impress"),
        6,
        ["slides", "powerpoint"],
        [f"{_OOXML}.presentationml.presentation", f"{_ODF}.presentation"],
    ),
]
