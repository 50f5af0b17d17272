"""The words that may stand around a fact without changing what is claimed.

The lists are closed: a word that is neither here nor in the instruction makes a text fail. So a missing
word can fail a wordy right answer, and can never pass a denial or an insult. Add only words that are
harmless in any sentence. English is listed by stems, and Chinese by words.
"""

import re


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


FUNCTION_WORDS = words(
    """
    a an the this that these those it its i me my we us our you your he him his she her they them their is
    are was were be been being am has have had do does did will s m re ve ll there here of in on at to for
    from by with as and so all both just also now then which who where when what
    """
)

# Enough to hand a fact to someone.
MESSAGE_WORDS = FUNCTION_WORDS | words(
    """
    time date day number amount total sum price cost code password address name reference ref id detail
    info information come came altogether new current latest dollar usd yuan rmb cny
    的 了 是 为 在 于 我 你 您 他 她 它 们 这 那 个 和 与 及 都 就 会 将 有 给 到 共 元 块 钱 啦 哦 呀 哈
    啊 呢 时间 日期 号码 编号 金额 一共 总共 合计 总计 共计 总额 价格 费用 密码 地址 名字 信息 如下 下面
    现在 目前 最新 分别
    """
)

# Enough to say where an answer was found, and what it is.
ANSWER_WORDS = MESSAGE_WORDS | words(
    """
    answer result value figure count correct right exact exactly final currently actual actually indeed
    definitely yes ok okay sure done found find see saw seen look check checked read say said show shown
    list give gave given state mention write wrote written record note save store set got get make take
    took taken pay paid payment spend spent owe due charge order book buy bought purchase send sent text
    receive return refund call phone ring rang start begin end finish open close go went land arrive leave
    depart meet stop use bring own owner hold held contain include appear display print belong locate
    match confirm schedule release assign responsible work need remain left stay live add combine
    calculate equal according based per each every any only still already until through inside within
    under into across most recent recently last first next earliest newest lowest cheapest nearest closest
    highest upcoming coming overall grand full whole entire later please can app screen page message email
    mail inbox chat conversation thread archive archived file folder document photo picture image gallery
    receipt invoice bill quote calendar event meeting appointment guest contact person setting network
    wifi wi fi wallet account card transaction budget category cart item product delivery shipping
    tracking booking flight hotel trip ticket fare room issue comment review project sprint task plan
    table row line log entry sheet workbook cell column unit point percent digit title subject history
    summary section tab version deadline birthday alarm place town city location venue verification today
    morning afternoon evening week month year local km mile minute hour
    答案 结果 正确 确切 最终 当前 已经 已 找到 查到 看到 查看 查询 看 查 过 显示 写 着 说 记 记录 保存 存
    提到 列 注明 标明 设 定 根据 按照 按 据 从 由 被 把 向 对 里 中 上 内 面 其 该 此 所 以 来 去 得 需 要
    需要 可以 可 能 还 剩 也 均 即 仍 并 且 请 好 付 支付 花 花费 消费 应付 订 买 购买 发 发送 收到 退
    退款 退回 退还 打 来电 通话 响 开始 结束 截止 止 至 到达 出发 见面 停 停靠 走 带 用 使用 负责 人 位 拍
    摄 包含 包括 含 属于 位于 放 叫 名为 改为 改成 换成 更新 确认 安排 发布 计算 算 加起来 等于 总 数 数量
    最近 最后 最早 最晚 最低 最便宜 下一 接下来 全部 所有 一下 这个 那个 数字 位数 应用 页面 短信 消息
    邮件 聊天 笔记 归档 文件 夹 文档 照片 图片 图 相册 小票 票据 账单 报价 日历 日程 会议 活动 联系人
    通讯录 电话 手机 设置 网络 钱包 账户 预算 购物车 商品 订单 快递 单号 运费 预订 航班 机票 酒店 行程
    票价 事项 评论 评价 项目 计划 表 行 条 张 份 笔 件 只 次 家 点 天 日 月 年 号 名 项 辆 本 朵 棵 座 艘
    公里 分钟 人民币 美元 验证码 标题 主题 生日 闹钟 地点 地方 城市 今天 星期 周
    """
)

WEEKDAYS = words(
    """
    monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
    周一 周二 周三 周四 周五 周六 周日 星期一 星期二 星期三 星期四 星期五 星期六 星期日
    """
)

# Harmless as a whole, though one of their words is not.
PHRASES = re.compile(
    r"\b(?:(?:add|come|work)(?:s|ed)? (?:up|out)(?: to)?|check (?:it |this )?out|goes off|go off"
    r"|turns out|(?:the|this|that) one"
    r"|(?:in|of|for) may"
    r"|(?:changed|moved|updated|rescheduled) (?:it )?to|\d+[ -]digits?|(?:four|six)[ -]digit|(?:over"
    r"|above) budget"
    r"|after (?:checking|looking|reading|adding|opening))\b|(?:\d+|[四六]) ?位(?=数|密码|验证码)|无线|分别"
)

# Words that deny, doubt or compare. An instruction may use them too, so they pass only in a phrase that is
# copied from it.
DOUBT = re.compile(
    r"(?<![a-z])(?:[a-z]+n't|no|not|never|none|nothing|nobody|neither|nor|cannot|without|or|either"
    r"|but|however"
    r"|although|though|if|unless|whether|except|instead|rather|than|may|might|maybe|perhaps|else"
    r"|other|another"
    r"|old|older|previous|earlier|former|wrong|error|mistake|fake|false|guess|unknown|ignore|avoid"
    r"|forget|off|out"
    r"|expired|replaced?|cancell?ed|cancel|missing|lost|[a-z]+less)(?![a-z])"
    r"|[不没非未无否别勿错假误猜疑或旧废但]|还是|可能|也许|大概|似乎|好像|应该|估计|过期|以前|之前"
    r"|原来|如果|取消|其他|另"
)

# Before a value, or in Chinese after it, these make it a bound or an estimate.
BOUNDS_BEFORE = (
    r"\b(?:about|around|over|under|above|below|before|after|past|within|least|most|up to|near|from)"
    r"|约|近|超过|至少|最多|[大小多少高低早晚]于"
)
BOUNDS_AFTER = r"ish\b|多|余|左右|上下|以[上下内后]|之后|前|后|起"

_GREETING = (
    r"hi|hiya|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|morning"
    r"|你们?好|您好|大家好|嗨|哈喽|早上好|早安|上午好|中午好|下午好|晚上好|亲爱的|尊敬的"
)
_THANKS = (
    r"(?:many |with )?thanks?(?: you)?(?: (?:so|very) much| a lot| again| in advance)?|thx|cheers"
    r"|much appreciated"
    r"|(?:best|kind|warm)(?: regards| wishes)|all the best|best|regards|sincerely|yours|love|take care"
    r"|see you(?: (?:then|soon|there|later))?|talk soon|bye|enjoy|have a (?:good|great|nice"
    r"|lovely) (?:day|one|weekend)"
    r"|(?:i )?hope (?:this|that|it) helps|hope you(?:'re| are) (?:doing )?well|please|sure|ok|okay"
    r"|of course|fyi"
    r"|here you (?:go|are)|as (?:requested|promised)|just so you know|just (?:letting|to let) you know"
    r"|(?:非常|十分)?(?:谢谢|多谢|感谢)[你您]?|麻烦[你您]?了|辛苦[你您]?了?|请查收|请知悉|供参考|祝好"
    r"|此致|敬礼|再见|到时候?见|回头见|好的"
)
COURTESY = f"{_GREETING}|{_THANKS}"
ADDRESSEES = "all|everyone|everybody|team|there|folks|guys|各位|大家"
SMILES = "🙂😊😀😄👍🙏❤️"
