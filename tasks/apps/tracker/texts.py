"""The words that the seeded workspace is made of, each in English and Chinese."""

from gui_gym import Locale

PROJECTS = {
    "WEB": (
        ("Web Store", "网页商城"),
        ("The storefront, from search to checkout.", "从搜索到结算的网页购物体验。"),
    ),
    "APP": (("Shopper App", "买家应用"), ("Ordering and tracking on the phone.", "手机上的下单与订单跟踪。")),
    "COU": (
        ("Courier App", "骑手应用"),
        ("Routes, scanning and pay for couriers.", "骑手的路线、扫码与收入。"),
    ),
    "PAY": (
        ("Payments", "支付平台"),
        ("Charges, refunds, payouts and invoices.", "收款、退款、结算与发票。"),
    ),
}
LABELS = {
    "bug": ("Bug", "缺陷"),
    "feature": ("Feature", "新功能"),
    "chore": ("Chore", "日常维护"),
    "customer": ("Customer", "客户反馈"),
    "design": ("Design", "设计"),
    "debt": ("Tech debt", "技术债"),
    "blocked": ("Blocked", "受阻"),
}
# The label that tells an issue's kind, then its title.
TITLES = {
    "WEB": (
        ("bug", "Cart badge shows the wrong count", "购物车角标数量不对"),
        ("bug", "Cart total ignores the coupon", "购物车总价未扣除优惠券"),
        ("bug", "Search drops the last letter", "搜索时丢失最后一个字"),
        ("bug", "Product photos load slowly", "商品图片加载缓慢"),
        ("bug", "Footer covers the Pay button", "页脚遮住了支付按钮"),
        ("feature", "Filter products by size", "按尺码筛选商品"),
        ("feature", "Filter products by colour", "按颜色筛选商品"),
        ("feature", "Allow guest checkout", "支持免登录结算"),
        ("feature", "Share a wish list", "分享心愿单"),
        ("feature", "Show recently viewed items", "展示最近浏览的商品"),
        ("chore", "Compress the home page banners", "压缩首页横幅图片"),
        ("chore", "Retire the old checkout page", "下线旧版结算页"),
    ),
    "APP": (
        ("bug", "Crash when opening an order", "打开订单时闪退"),
        ("bug", "Crash when opening a receipt", "打开收据时闪退"),
        ("bug", "Push alerts arrive twice", "推送通知重复到达"),
        ("bug", "Keyboard hides the address field", "键盘遮住地址输入框"),
        ("bug", "Saved cards vanish after an update", "更新后已存银行卡消失"),
        ("feature", "Add a dark theme", "增加深色主题"),
        ("feature", "Sign in with a fingerprint", "支持指纹登录"),
        ("feature", "Sign in with a text message", "支持短信登录"),
        ("feature", "Reorder with one tap", "一键再次购买"),
        ("feature", "Rate a delivery", "评价配送服务"),
        ("chore", "Shrink the download size", "缩小安装包体积"),
        ("chore", "Refresh the store screenshots", "更新应用商店截图"),
    ),
    "COU": (
        ("bug", "Map freezes in tunnels", "地图在隧道中卡住"),
        ("bug", "Scanner misses damaged barcodes", "破损条码无法识别"),
        ("bug", "Battery drains during a shift", "值班期间耗电过快"),
        ("bug", "Route skips the last stop", "路线漏掉最后一站"),
        ("bug", "Route repeats the first stop", "路线重复第一站"),
        ("feature", "Take a photo on delivery", "送达时拍照留证"),
        ("feature", "Show daily earnings", "展示每日收入"),
        ("feature", "Show weekly earnings", "展示每周收入"),
        ("feature", "Swap shifts with a teammate", "与同事换班"),
        ("feature", "Read directions aloud", "语音播报导航"),
        ("chore", "Update the offline maps", "更新离线地图"),
        ("chore", "Rewrite the onboarding guide", "重写新人指南"),
    ),
    "PAY": (
        ("bug", "Refunds are rounded down", "退款金额被向下取整"),
        ("bug", "Card is charged twice on retry", "重试时重复扣款"),
        ("bug", "Invoice omits the tax number", "发票缺少税号"),
        ("bug", "Payouts stall on holidays", "节假日结算停滞"),
        ("bug", "Webhooks arrive out of order", "回调通知顺序错乱"),
        ("feature", "Support partial refunds", "支持部分退款"),
        ("feature", "Support instant refunds", "支持极速退款"),
        ("feature", "Pay in instalments", "支持分期付款"),
        ("feature", "Export monthly statements", "导出月度对账单"),
        ("feature", "Accept gift cards", "支持礼品卡支付"),
        ("chore", "Renew the gateway certificate", "续期支付网关证书"),
        ("chore", "Archive last year's ledgers", "归档去年的账目"),
    ),
}
# Each of these appears in several projects, as look-alikes.
SHARED_TITLES = (
    ("bug", "Dates use the wrong time zone", "日期的时区不正确"),
    ("bug", "Error messages are not translated", "错误提示没有翻译"),
    ("feature", "Add a usage dashboard", "增加使用情况看板"),
    ("chore", "Update the privacy notice", "更新隐私声明"),
    ("chore", "Upgrade the logging library", "升级日志组件"),
    ("chore", "Remove unused feature flags", "清理无用的功能开关"),
)
DESCRIPTIONS = {
    "bug": (
        ("Support has had several reports since the last release. It also happens on staging.",
         "上次发版后客服收到多起反馈，预发环境也能复现。"),
        ("Found in regression testing. It happens about one time in five, and there is no workaround.",
         "回归测试中发现，大约五次出现一次，暂无规避办法。"),
    ),
    "feature": (
        ("One of the top requests in this quarter's survey. Keep the first version small.",
         "本季度调研中呼声最高的需求之一，第一版尽量从简。"),
        ("Agreed at the roadmap review. Roll it out gradually and watch the numbers.",
         "已在路线图评审会上确定，请逐步放量并关注数据。"),
    ),
    "chore": (
        ("We have put this off twice. It should be finished before the next audit.",
         "这件事已经推迟两次，需要在下次审计前完成。"),
        ("Routine upkeep. Tell the on-call engineer before anything goes live.",
         "常规维护，上线前请先通知值班同事。"),
    ),
}  # fmt: skip
STEPS = (
    ("Agree on the scope", "确认范围"),
    ("Write unit tests", "编写单元测试"),
    ("Write integration tests", "编写集成测试"),
    ("Get a code review", "完成代码评审"),
    ("Get a security review", "完成安全评审"),
    ("Check it on staging", "在预发环境验证"),
    ("Update the help page", "更新帮助文档"),
)
REMARKS = (
    ("I have added my notes to the team wiki.", "我的笔记已经放到团队文档里了。"),
    ("Happy to pair on this one.", "这个我可以一起结对做。"),
    ("Support asked about this again today.", "客服今天又问起这件事。"),
    ("This may be smaller than it looks.", "工作量可能比看起来小。"),
    ("Let's go over it at stand-up.", "我们站会上过一下。"),
)
JOBS = (
    ("Engineer", "工程师"),
    ("Senior engineer", "高级工程师"),
    ("QA engineer", "测试工程师"),
    ("Designer", "设计师"),
    ("Product manager", "产品经理"),
    ("Support engineer", "技术支持"),
)
GOALS = (
    ("Make checkout faster", "加快结算速度"),
    ("Cut support tickets", "减少客服工单"),
    ("Get ready for the spring sale", "备战春季大促"),
    ("Pay down technical debt", "偿还技术债"),
    ("Fix the top crashes", "修复主要崩溃问题"),
)


def estimate_name(t: Locale, points: int) -> str:
    return t("1 point" if points == 1 else f"{points} points", f"{points} 点")
