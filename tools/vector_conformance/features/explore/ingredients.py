"""What tends to split languages. Nothing here belongs to one format or library."""

import string

from ...core.values import Json

PUNCTUATION = list(string.punctuation)
SPACES = [" ", " ", "\t", "\n", "\r", "\r\n", "\x0b", "\x0c", "\x1c", "\x1f", "\x85", "\xa0"]
SPACES += ["\u2003", "\u2028", "\u3000", "\u200b", "\ufeff"]
CHARACTERS = [
    *("\0", "\x01", "\x1b", "\x7f"),
    *("\U0001f600", "\U0001f600", "\U00010400", "\U0001d7d9"),  # Two UTF-16 units each.
    *("\xe9", "\xc9", "\xff", "\u4e2d", "\uff5e", "\ufffd", "\u20ac"),
    *("e\u0301", "\u0301", "\U0001f468\u200d\U0001f469"),  # Several code points, seen as one.
    *("\xdf", "\u0130", "\u0131", "\u03a3", "a\u03a3", "\u01c5", "\ufb01", "\u212a"),  # Odd cases.
    *("\u0663", "\uff11", "\xb2"),  # Digits to some.
    *("A", "Z", "a", "0", "9"),
]
ESCAPES = [
    *("%", "%2", "%20", "%2F", "%2f", "%25", "%41", "%zz", "%00", "%FF", "%C3%A9", "+"),
    *("\\n", "\\\\", "\\u0041", "\\ud83d", "\\'", '\\"', "&amp;", "&#39;", "$&", "$1", "{0}", "%s"),
    *("..", "//", "/./", "/../"),
]
NAMES = ["", "null", "true", "True", "false", "None", "undefined", "NaN", "Infinity", "inf"]
NAMES += ["constructor", "__proto__", "toString", "length"]
NUMERALS = [
    *("0", "1", "2", "-1", "-0", "+1", "00", "01", "010", "0x10", "0b1", "1_000", "1,000"),
    *("1.0", "1.", ".5", "0.5", "1.5", "2.5", "-0.5", "1e2", "1E2", "1e-7", "1e21", "1e400"),
    *("255", "256", "65536", "2147483648", "4294967296", "9007199254740993"),
    *("9223372036854775808", "18446744073709551616"),
]
INTEGERS = [0, 1, 2, 3, -1, -2, -3, -7, 10, 100, 127, 128, 255, 256, 1000, 65536, 10**6, 10**8]
INTEGERS += [2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**32, 10**15, 2**53 - 1, 2**53, 2**53 + 1]
INTEGERS += [-(2**53) - 1, 2**63 - 1, -(2**63)]
FRACTIONS = [-0.0, 0.0, 1.0, 0.5, 1.5, 2.5, -0.5, -1.5, -2.5, 0.1, 0.25, 0.125, 1.005, 2.675]
FRACTIONS += [0.30000000000000004, 1 / 3, 1e-4, 1e-5, 1e-7, 5e-324, 1e16, 1e21, 1e308, -1e308]
# Pairs that languages put in different orders, or take for equal.
TEXT_PAIRS = [
    *(("b", "a"), ("a", "B"), ("a", "A"), ("10", "9"), ("a", "1"), ("2", "1"), ("", "a")),
    *(("\xe9", "f"), ("\xe9", "e\u0301"), ("\U0001f600", "\uff5e"), ("a", "a"), ("a_", "a-")),
]
NUMBER_PAIRS = [(10, 9), (-1, -2), (1, 1.0), (0, -0.0), (0.1, 0.2), (2**53, 2**53 + 1), (1, 1)]
MIXED_PAIRS: list[Json] = [(1, True), (0, False), (1, "1"), (None, 0), (None, ""), ([], {})]
VALUES: list[Json] = [None, True, False, 0, 1, "", "a", [], {}, [None], [[]], [""], {"a": None}]
VALUES += [["a", "b"], [1, 2], {"a": "b"}, {"b": "a", "a": "b"}, {"a": {}}, [{}], [True]]
