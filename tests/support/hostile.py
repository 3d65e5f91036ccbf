"""Text that would act as markup, a formula or a control code if it were not escaped."""

PIECES = [
    *(
        "[[Mill]]",
        "[[",
        "]]",
        "[[Category:X]]",
        "[[File:X.png]]",
        "[[User:Admin]]",
        "&#91;&#91;X]]",
        "/* a */",
    ),
    *(
        "{{X}}",
        "{{subst:CURRENTYEAR}}",
        "~~~~",
        "__NOTOC__",
        "http://example.org",
        "ISBN 0123456789",
        "''",
        "'''",
    ),
    *(
        "|",
        "||",
        "|}",
        "|-",
        "!!",
        "\n",
        "\n== H ==\n",
        "\r",
        "\t",
        "#",
        ":",
        "../",
        "%41",
        "&amp;",
        "&",
        "_",
    ),
    *(
        "</nowiki>",
        "<nowiki>",
        "<!--",
        "-->",
        "<ref>",
        "</script>",
        "<script>alert(1)</script>",
        "<b>",
        '"',
        ",",
    ),
    *("=1+1", "+", "-", "@SUM(A1)", ";", " ", "\x1b[2J", "\x9b", "\u202e", "\udcff", "é", "Mill", "a"),
]


def hostile_text(chance):
    return "".join(chance.choices(PIECES, k=chance.randint(1, 5))) + "x"
