"""The settings files of Xfce's programs."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

_TYPES = {bool: "bool", int: "int", str: "string"}


def channel(name: str, settings: Mapping[str, object]) -> dict[str, bytes]:
    """A file for the home. A slash in a setting's name nests it."""
    root = Element("channel", name=name, version="1.0")
    for path, value in settings.items():
        node = root
        for part in path.split("/"):
            found = node.find(f"property[@name='{part}']")
            node = SubElement(node, "property", name=part, type="empty") if found is None else found
        node.attrib.update(
            type=_TYPES[type(value)], value=str(value).lower() if type(value) is bool else str(value)
        )
    return {f".config/xfce4/xfconf/xfce-perchannel-xml/{name}.xml": tostring(root)}
