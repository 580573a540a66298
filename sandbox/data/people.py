"""Made-up names, banks and card numbers. Any likeness to a real person or card is chance."""

import random
from typing import NamedTuple

SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈"
GIVEN_NAME_CHARACTERS = "建国华明志强秀英桂兰玉梅海涛春红永军文斌丽娟德福金凤晓东立新淑芬学成宝山美珍庆云长贵爱民"
COUNTIES = ("青禾", "云溪", "临川", "柳河", "南屏", "石桥", "白沙", "东岭", "丰乐", "安平", "望江", "金塘")
BANKS = ("中国农业银行", "中国邮政储蓄银行", "中国工商银行", "中国建设银行", "农村商业银行")
BRANDS = ("晴川", "向阳", "禾光", "旭野", "金穗", "朝晖", "远景川", "蓝田")

# No card network issues numbers that start like this.
CARD_PREFIX = "9900"


class Payee(NamedTuple):
    name: str
    card: str
    bank: str


def payee(number: int, chance: random.Random) -> Payee:
    """Different numbers below 100 million get different cards."""
    name = chance.choice(SURNAMES) + "".join(chance.choices(GIVEN_NAME_CHARACTERS, k=chance.choice((1, 2, 2, 2))))
    return Payee(name, card_number(number, chance), f"{chance.choice(BANKS)}{chance.choice(COUNTIES)}支行")


def card_number(number: int, chance: random.Random) -> str:
    """Nineteen digits, of which the last is the Luhn check digit."""
    digits = f"{CARD_PREFIX}{number:08d}{chance.randrange(1_000_000):06d}"
    total = sum(sum(divmod(2 * int(digit), 10)) for digit in digits[1::2]) + sum(map(int, digits[::2]))
    return f"{digits}{-total % 10}"


def partner_name(index: int) -> str:
    return f"{_nth(BRANDS, index)}新能源有限公司"


def company_name(index: int) -> str:
    return f"{_nth(COUNTIES, index)}光伏发电有限公司"


def _nth(names: tuple[str, ...], index: int) -> str:
    lap, position = divmod(index, len(names))
    return f"{names[position]}{lap + 1 if lap else ''}"
