"""The words that a mailbox is made from. They are model-written, and all people and firms are fictional."""

from pathlib import Path

# From colleagues: a subject, a text, and the folder where it is filed if it leaves the inbox.
NOTES = tuple(line.split("\t") for line in Path(__file__).with_name("notes.tsv").read_text().splitlines())
MEETINGS = (
    "Budget review", "Lease renewal call", "Safety walkround", "Supplier shortlist", "Insurance briefing",
    "Furniture demo", "Energy audit",
)  # fmt: skip
AFTERTHOUGHTS = (
    "I will bring printed copies of the figures.",
    "I have booked the large room for it.",
    "I may have to join by phone, but do not wait for me.",
)
# A firm, its domain, and what it bills for.
VENDORS = (
    ("Brightline Print", "brightline", ("brochures", "business cards", "posters")),
    ("Brightside Cleaning", "brightside", ("office cleaning", "carpet care", "window cleaning")),
    ("Harbor Catering", "harborcatering", ("team lunch", "breakfast trays", "evening buffet")),
    ("Harlow Couriers", "harlow", ("same-day deliveries", "overnight parcels", "pallet freight")),
    ("Summit Movers", "summitmovers", ("crate hire", "storage", "furniture removal")),
    ("Sumner Electrical", "sumner", ("lighting repairs", "socket testing", "cabling")),
)
JOBS = ("Account Manager", "Sales Director", "Dispatcher", "Bookkeeper", "Site Supervisor", "Project Lead")
ROLES = ("Designer", "Engineer", "Accountant", "Recruiter", "Team Lead", "Analyst", "Support Agent")
FIRST_NAMES = (
    "Aisha", "Anton", "Bea", "Carlos", "Dmitri", "Edith", "Farid", "Greta", "Hugo", "Ines", "Jonas", "Keiko",
    "Lars", "Mira", "Nils", "Opal", "Pavel", "Rosa", "Stefan", "Tessa", "Uma", "Wendell", "Yara", "Zoltan",
)  # fmt: skip
SURNAMES = (
    "Abbott", "Baptiste", "Castell", "Dunmore", "Eklund", "Farrow", "Gallo", "Hartley", "Ibarra", "Jansen",
    "Kovac", "Lindgren", "Moreau", "Novak", "Oyelaran", "Prescott", "Quill", "Rahimi", "Sato", "Thorne",
    "Underhill", "Varga", "Whitlock", "Zeller",
)  # fmt: skip
# Firms whose people are not yet among the contacts: a name, a domain, a subject and a text.
PROSPECTS = (
    (
        "Fernway Plants",
        "fernway",
        "Plants for your new floor",
        "We spoke at the trade fair. I would be glad to come and measure the light.",
    ),
    (
        "Oakum Acoustics",
        "oakum",
        "Sound panels",
        "You asked about quieter meeting rooms. I can lend you two panels to try.",
    ),
    (
        "Tidewell Water",
        "tidewell",
        "Water coolers",
        "I look after your district now, and would like to introduce myself.",
    ),
    (
        "Larkspur Signs",
        "larkspur",
        "Door signs",
        "Your landlord gave me your name. We made the signs on the ground floor.",
    ),
    (
        "Pellam Security",
        "pellam",
        "Badge readers",
        "Thank you for your call. A survey of the doors takes about an hour.",
    ),
)
# A title, its domain, and its headlines.
NEWSLETTERS = (
    (
        "Facilities Weekly",
        "facilitiesweekly",
        (
            "Cheaper heating",
            "Desks that last",
            "Air quality basics",
            "Leases explained",
            "Lighting on a budget",
            "The empty Friday",
        ),
    ),
    (
        "Workplace Digest",
        "workplacedigest",
        (
            "Hybrid rotas",
            "Better welcomes",
            "Noise at work",
            "Meeting less",
            "Lockers return",
            "Lunch together",
        ),
    ),
    (
        "Green Office Notes",
        "greenoffice",
        ("Less paper", "Solar for tenants", "Repair first", "Cycling to work", "Compost at work", "Metering"),
    ),
    (
        "Buyer's Bulletin",
        "buyersbulletin",
        (
            "Reading a quote",
            "Spring prices",
            "Late deliveries",
            "Framework deals",
            "Second-hand chairs",
            "Fair terms",
        ),
    ),
)
# A system, its domain, and what it reports.
MONITORS = (
    (
        "Door Monitor",
        "doors",
        ("Side door left open", "Loading bay unlocked", "Reader offline", "Roof hatch opened"),
    ),
    ("Print Monitor", "printers", ("Toner low", "Paper jam", "Tray empty", "Drum worn")),
    ("Climate Monitor", "climate", ("Server room warm", "Humidity high", "Filter due", "Sensor silent")),
)
VENUES = (
    ("Alder Hall", "alderhall"), ("Aldgate Studios", "aldgate"), ("Millpond Center", "millpond"),
    ("Millstone Lodge", "millstone"), ("Quayside Rooms", "quayside"),
)  # fmt: skip
DRAFTS = (
    ("Cleaning schedule", "From April the cleaners will come in the evening. Please lock your cabinets."),
    ("Locker numbers", "Your team has the lockers nearest to the stairs. The keys are at the front desk."),
    ("Travel cards", "The new travel cards have arrived. Could you hand them out to your team?"),
    ("Roof terrace", "The terrace opens again once the railing is painted. No barbecues, I am afraid."),
    ("Archive boxes", "The shredding firm comes at the end of the month. Please mark what must be kept."),
)
JUNK = (
    (
        "Prize Office",
        "claims@lucky-draw.example",
        "You have been selected",
        "Claim your voucher before midnight.",
    ),
    (
        "Toner Outlet",
        "deals@toner-outlet.example",
        "90% off all cartridges",
        "Stocks are nearly gone. Order today.",
    ),
    (
        "Mail Administrator",
        "admin@mailbox-check.example",
        "Your mailbox is full",
        "Confirm your details to keep receiving mail.",
    ),
    (
        "Directory Listings",
        "renew@biz-listings.example",
        "Final notice",
        "Your listing expires unless you pay now.",
    ),
)
GROUPS = ("Fire wardens", "First aiders", "Floor captains", "Party committee", "Move committee")
RESPONSES = (
    ("Received", "Thank you, I have received it."),
    ("Ask the front desk", "The front desk can help you with this."),
)
