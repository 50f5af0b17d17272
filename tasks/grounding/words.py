"""The words of generated screens. None is another name for a command."""

import re

from gui_gym.apps import _
from gui_gym.core.locale import Locale

# Each list is translated as one text, so that a translator sees which words must differ.
POOLS = {
    "menu": _(
        "File, View, Insert, Format, Tools, Window, Selection, Project, Data, Arrange, Effects, Review, "
        "Macros, Plugins"
    ),
    "section": _(
        "Overview, Customers, Invoices, Suppliers, Inventory, Campaigns, Forecasts, Contracts, Expenses, "
        "Budgets, Leads, Milestones, Refunds, Partners, Audits, Training, Warehouses, Quotes, Assets, "
        "Regions, Surveys, Vacancies, Goals, Payroll"
    ),
    "topic": _(
        "Science, Travel, Cooking, Sports, Movies, Gardening, Pets, Health, Fashion, Finance, History, "
        "Cycling, Comics, Theater, Chess, Camping, Design, Parenting, Astronomy, Fishing"
    ),
    "department": _(
        "Kitchen, Outdoors, Toys, Furniture, Stationery, Shoes, Beauty, Groceries, Bedding, Lighting, "
        "Luggage, Jewelry, Appliances, Baby, Fitness, Crafts, Menswear, Womenswear"
    ),
    "option": _(
        "Auto-rotate, Data saver, Haptic feedback, Read receipts, Autoplay, Large text, Weekly digest, "
        "Spell check, Two-step login, Reduce motion, Subtitles, Usage statistics, Roaming, Guest access, "
        "Battery saver, Beta features, Word wrap, Gridlines, Anti-aliasing, Compact rows, Keep proportions, "
        "Hidden items, Tooltips, Metric units"
    ),
    "feature": _(
        "In stock, On sale, Recycled, Handmade, Waterproof, Organic, Refurbished, Bestsellers, Foldable, "
        "Cordless, Imported"
    ),
    "field": _(
        "First name, Surname, Company, Street, Postcode, Job title, Nickname, Tax number, Apartment, "
        "Reference, Passport, Occupation, Birthplace, Employer, Member number, Subject, School, "
        "License plate"
    ),
    "property": _(
        "Width, Height, Opacity, Angle, Radius, Spacing, Hardness, Flow, Offset, Scale, Margin, Depth, "
        "Feather, Threshold, Gamma, Exposure, Saturation, Grain, Skew, Jitter, Tolerance, Timeout, Retries, "
        "Indent, Precision, Padding"
    ),
    "panel": _(
        "Outline, Inspector, Channels, Paths, Variables, Problems, Output, Styles, Navigator, Watch, "
        "Symbols, Timeline, Histogram, Presets, Ports, Metadata, Resources, Threads"
    ),
    "action": _(
        "Apply, Continue, Skip, Accept, Decline, Upgrade, Join, Subscribe, Compare, Approve, Assign, "
        "Invite, Merge, Renew, Reserve, Redeem, Follow, Validate, Later, Donate"
    ),
    "status": _("Paid, Overdue, Draft, Pending, Closed, Active"),
    "column": _(
        "Amount, Owner, Quantity, Revenue, Cost, Balance, Units, Discount, Weight, Hours, Visits, Score, "
        "Profit, Freight, Deposit, Bonus, Returns, Target, Growth, Tax"
    ),
    "city": _(
        "Lisbon, Oslo, Nairobi, Osaka, Denver, Lima, Perth, Chengdu, Dublin, Prague, Quebec, Cairo, Seoul, "
        "Zurich, Hanoi, Austin, Naples, Xiamen, Bergen, Porto"
    ),
    "material": _("Oak, Linen, Copper, Wool, Bamboo, Ceramic, Leather, Canvas, Marble, Velvet, Steel, Glass"),
    "thing": _("tray, basket, stool, vase, coaster, lamp, bench, planter, frame, bowl, shelf, hanger"),
    "given": _(
        "Ada, Bruno, Carmen, Dmitri, Esther, Farid, Greta, Ines, Jonas, Keiko, Liam, Mona, Nikhil, Olga, "
        "Pablo, Hugo"
    ),
    "family": _(
        "Abbott, Baptiste, Castro, Duarte, Eriksen, Fontaine, Gupta, Hale, Ito, Jansen, Kovacs, Larsen, "
        "Mensah, Novak"
    ),
    "opening": _(
        "A weekend in, What to eat in, Moving to, Rainy days in, The old streets of, On foot through, "
        "A winter in, Night markets of"
    ),
    "shape": _(
        "Sky, Shadow, Logo, Border, Hills, Portrait, Glow, Title, Texture, Sketch, Mask, River, Clouds, "
        "Foreground"
    ),
}
# Names in code are English in every language.
CODE_WORDS = """order invoice cache router parser token queue client buffer schema matrix sensor ledger widget
    socket cursor bundle vector tenant metric policy batch shard stream""".split()  # noqa: SIM905


def words_in(pool: str, t: Locale) -> list[str]:
    return [word.strip() for word in re.split("[,，、]", t(POOLS[pool]))]
