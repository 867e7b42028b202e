"""The kinds of invented document. A record maker returns a record's XML and its rows, both made from the same values."""
from dataclasses import dataclass, replace
from functools import partial
from typing import Callable
from xml.sax.saxutils import escape

NAMES = "Jansen|de Vries|Müller|O'Neil|García|Nowak|Smith|Østby|山田|Kowalski|Brown|Dubois|Rossi|van den Berg".split("|")
NON_LATIN_NAMES = "Александрова|Παπαδόπουλος|山田太郎|김민준|الخوارزمي|चक्रवर्ती|ศรีสวัสดิ์|Шевченко".split("|")
WORDS = "bolt nut washer steel brass small large red blue pack of ten the and with for heavy duty outdoor kit naïve".split()
EMPLOYEE_FIELDS = "EmployeeNr DOB FamilyName Initials Gender Nat EmploymentDate".split()
WIDE_FIELDS = [f"Field{i}" for i in range(1, 201)]
PRODUCTS = 10_000


@dataclass(frozen=True)
class Shape:
    head: str
    record: Callable
    tail: str
    header: list
    restyle: Callable = str  # changes the markup but not the rows


def words(rng, n):
    return " ".join(rng.choices(WORDS, k=n))


def day(rng):
    return f"{rng.randint(1950, 2026)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"


def line(depth, name, value):
    return f"{'  ' * depth}<{name}>{escape(str(value))}</{name}>\n"


def employee(rng, number=7, employer_name="Big BV", names=NAMES, shuffled=False):
    values = [rng.randint(1, 999999), day(rng), rng.choice(names), rng.choice(["A.", "E.P.", "J.M.C."]), rng.choice("MF"),
              rng.choice(["NL", "US", "DE"]), day(rng)]
    fields = list(zip(EMPLOYEE_FIELDS, values))
    if shuffled:
        fields = rng.sample(fields, rng.randint(4, len(fields)))
    present = dict(fields)
    xml = "    <Employee>\n" + "".join(line(3, *field) for field in fields) + "    </Employee>\n"
    return xml, [[10, number, employer_name, "Utrecht"] + [present.get(name, "") for name in EMPLOYEE_FIELDS]]


def employer_fields(number=7, name="Big BV", street="Canal 1"):
    return (line(2, "Name", name) + line(2, "EmployerNr", number)
            + "    <Address>\n" + line(3, "Street", street) + line(3, "City", "Utrecht") + "    </Address>\n")


def employer(rng, names=NAMES, shuffled=False, sizes=(1, 3, 10, 40, 300)):
    number, name = rng.randint(10**7, 10**8), rng.choice(names) + rng.choice([" BV", " & Sons", ", Inc."])
    staff = [employee(rng, number, name, names, shuffled) for _ in range(rng.choice(sizes))]
    xml = "  <Employer>\n" + employer_fields(number, name, words(rng, 2)) + "".join(xml for xml, _ in staff) + "  </Employer>\n"
    return xml, [rows[0] for _, rows in staff]


def order(rng, late=False):
    number, customer, date = f"SO-{rng.randint(1, 10**7)}", rng.choice(NAMES) + rng.choice(["", " & Co", ' "Jr"']), day(rng)
    items, rows = "", []
    for _ in range(rng.randint(1, 8)):
        sku, quantity, price = f"K{rng.randrange(PRODUCTS)}", rng.randint(1, 50), f"{rng.randint(1, 999)}.{rng.randint(0, 99):02}"
        text = words(rng, rng.randint(2, 9)) + rng.choice(["", "", ", <new>"])
        body = f"<![CDATA[{text}]]>" if rng.random() < .2 else escape(text)
        items += (f'<Item sku="{sku}"><Description>{body}</Description><Quantity>{quantity}</Quantity>'
                  f'<Price currency="EUR">{price}</Price><Bin>{rng.randint(1, 99)}</Bin></Item>')
        rows.append([number, customer, date, sku, text, quantity, price, "EUR"])
    fields, items = f"<CustomerName>{escape(customer)}</CustomerName><OrderDate>{date}</OrderDate>", f"<Items>{items}</Items>"
    return f'<Order id="{number}">{items + fields if late else fields + items}</Order>', rows


def maker(sku):
    return NAMES[int(sku[1:]) % len(NAMES)]


def post(rng):
    def quoted(value):
        return '"' + escape(str(value), {'"': "&quot;", "\n": "&#xA;"}) + '"'

    row = [rng.randint(1, 10**8), day(rng) + "T10:11:12.130", rng.randint(-5, 900), words(rng, 6),
           "<p>" + words(rng, rng.randint(10, 90)) + '</p>\n<a href="x">y</a>']
    number, created, score, title, body = map(quoted, row)
    return (f'  <row Id={number} PostTypeId="1" CreationDate={created} Score={score} ViewCount="{rng.randint(1, 9999)}"'
            f' Body={body} OwnerUserId="{rng.randint(1, 9999)}" Title={title} />\n'), [row]


def page(rng):
    title, number, revisions, rows = words(rng, 3), rng.randint(1, 10**7), "", []
    for _ in range(rng.randint(1, 3)):
        revision, when, user = rng.randint(1, 10**9), day(rng), rng.choice(NAMES)
        text = "\n".join(words(rng, rng.randint(20, 80)) + rng.choice(["", "", " <ref>a & b</ref>"]) for _ in range(rng.randint(1, 25)))
        revisions += ("    <revision>\n" + line(3, "id", revision) + line(3, "timestamp", when)
                      + f"      <contributor><username>{escape(user)}</username></contributor>\n"
                      + f'      <text xml:space="preserve">{escape(text)}</text>\n    </revision>\n')
        rows.append([number, title, revision, when, user])
    return "  <page>\n" + line(2, "title", title) + line(2, "id", number) + revisions + "  </page>\n", rows


def wide_record(rng):
    row = [rng.choice([rng.randint(0, 99999), rng.choice(WORDS), day(rng)]) for _ in WIDE_FIELDS]
    return "  <Record>\n" + "".join(line(2, *field) for field in zip(WIDE_FIELDS, row)) + "  </Record>\n", [row]


def prefixed(xml):
    return xml.replace("<", "<pay:").replace("<pay:/", "</pay:").replace("xmlns=", "xmlns:pay=")


MESSAGE = '<Message xmlns="http://example.org/payroll">\n  <MsgProperties><MsgId>10</MsgId></MsgProperties>\n'
EMPLOYERS = Shape(MESSAGE, employer, "</Message>\n", ["MsgId", "EmployerNr", "Employer", "City"] + EMPLOYEE_FIELDS)
ORDERS = Shape("<Orders>", order, "</Orders>", "OrderId Customer OrderDate Sku Description Quantity Price Currency".split())
ONE_PARENT = replace(EMPLOYERS, head=MESSAGE + "  <Employer>\n" + employer_fields(), record=employee, tail="  </Employer>\n</Message>\n")

SHAPES = {
    "employers": EMPLOYERS,
    "oneparent": ONE_PARENT,
    "orders": ORDERS,
    "late": replace(ORDERS, record=partial(order, late=True)),
    "posts": Shape("<posts>\n", post, "</posts>\n", "Id Created Score Title Body".split()),
    "pages": Shape("<wiki>\n", page, "</wiki>\n", "PageId Title RevisionId Timestamp User".split()),
    "shop": replace(ORDERS, head="<Orders>" + "".join(
        f'<Product sku="K{i}"><Maker>{maker(f"K{i}")}</Maker></Product>' for i in range(PRODUCTS))),
    "crlf": replace(EMPLOYERS, restyle=lambda xml: xml.replace("\n", "\r\n")),
    "tabs": replace(EMPLOYERS, restyle=lambda xml: xml.replace("  ", "\t")),
    "prefixes": replace(EMPLOYERS, restyle=prefixed),
    "shuffled": replace(EMPLOYERS, record=partial(employer, shuffled=True)),
    "nonlatin": replace(EMPLOYERS, record=partial(employer, names=NON_LATIN_NAMES)),
    "wide": Shape("<Records>\n", wide_record, "</Records>\n", WIDE_FIELDS),
    "lateparent": replace(ONE_PARENT, head=MESSAGE + "  <Employer>\n", tail=employer_fields() + ONE_PARENT.tail),
    "small": replace(EMPLOYERS, record=partial(employer, sizes=(1, 2, 3))),
}
