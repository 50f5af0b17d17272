"""The words that may stand around a fact without changing what is claimed.

The lists are closed: a word that is neither here nor in the instruction makes a text fail. So a missing
word can fail a wordy right answer, and can never pass a denial or an insult. Add only words that neither
doubt a value nor say which of several things it belongs to. English is listed by stems, and Chinese by
characters.
"""

import re


def words(listed: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+|\S", listed))


def either(listed: str) -> str:
    """A pattern for any of these, which commas or line breaks part. An English one is a whole word."""
    patterns = filter(None, map(str.strip, re.split(r", |\n", listed)))
    return "|".join(rf"(?<![a-z])(?:{each})(?![a-z])" if each.isascii() else each for each in patterns)


FUNCTION_WORDS = words(
    """
    a all also am an and are as at be been being both by did do does for from had has have he her here him
    his i in is it its just ll m me my now of on our re s she so that the their them then there these they
    this those to us ve was we were what when where which who will with you your
    """
)

# Enough to hand a fact to someone.
MESSAGE_WORDS = FUNCTION_WORDS | words(
    """
    address altogether amount ask book came cny code combine come confirm confirmation cost current
    currently date day detail dollar due exact figure full get go got held id info information name need new
    note number overall password place please price ref reference request rmb schedule set sum take time
    together total usd use value want yuan
    的了是为在于我你您他她它们这那个和与及都就会将有给到共元块钱啦哦呀哈啊呢时间日期号码编金额总合计价格
    费用密地址名字信息如面现目新分别要所需定改已经好把请知订单还出来结果数放位处约见哟嗯啰该
    """
)

# Enough to say where an answer was found, and what it is.
ANSWER_WORDS = MESSAGE_WORDS | words(
    """
    about access accordance according account across active actual actually add after afternoon agreement
    alarm along amenity among answer any app appear applicable applied apply appointment archive arrange
    assign attach attachment attendee author available away based belong between bill birthday body booking
    bought bring budget bus business buy calculate calendar call can capture card cart catch category cell
    center centre charge chat check checkout city clash clearly close coincide colleague collide column
    combination coming comment company conflict connect contact contain contract conversation correct count
    customer d deadline definitely delivery description device digit display distance document down downtown
    eligible email enter entire entrance entry equal evening event exactly expense fall fare feature fee fi
    file find firm folder found friend gallery gave geotag gift give given grand guest happen history hold
    hour identify image inbox include incoming indeed indicate inside instruct instruction into invitation
    invite invoice issue item join key km label launch lease line list live local locate location log look
    mail make mark match meet meeting mention menu merchant message met metadata mile minute morning namely
    network occur offer ok okay only option order organise organize outside overlap owe own owner package
    page paid parcel participant passenger pay payment people percent period person phone photo photograph
    pick picture plan planned plus point precisely present priced print product project propose provide
    publish purchase put qualify qualifying quote rang rate rating read ready receipt receive recipient
    record recorded regard release relevant report reservation reserve respond response responsible result
    review reviewer right ring route run said save saw say scheduled screen search section see seen sell
    send sender sent serial setting share sheet ship shipment shipping shop shot show shown shuttle simply
    sit slot snap sold specifically specify spend spending spent sprint stand state status stay still stock
    store subject suggest summary summed sure system tab table tag taken task tax tell text thread through
    ticket title today told took town track tracking transaction transfer traveler traveller trip type unit
    unlock until up upcoming valid vendor venue verification version visible visitor voicemail wallet went
    whole wi wifi window within work workbook would write written wrote yes
    goes since
    答案正确切最终当找看查询过显示写着说记录保存提列注明标设根据按照从由被向对里中上内其该此以去得可能也
    均即仍并且付支花消应买购发送收打电通话响截止至达停靠走带使负责人拍摄包括含属叫成换更认安排布算加起等
    量接全部页短邮件聊天笔归档文夹片图相册小票账报历程议活动联系讯手机置网络预物车商品快递运行事项评论划
    表条张份只次家点月年辆本朵棵座艘公钟民币美验证主题生闹方城市今星状态邀象场房东输入开寿些迎须指南口访
    客门者求自备让西碰头聚卡连趟之巴符距离心先副裹顾己同撞冲突重叠租效履押尚待缴交款店供货库宜售卖仅称做
    选择惠后急配实际退申限直飞航班具体详情容载登陆式途径参观进携套台栋锁解禁组串序版型牌识户礼亲孩任务迭
    代估累汇综故因而则便嘛比晨早午晚傍夜周整刻秒统关屏幕附类销站候乘坐驳集餐天刚审遇
    """
)

# Each of these says which thing is meant. It passes only if the instruction has one of the same line.
# None may take any word, or it could hide a guess or a denial. \ue000 is the value, \ue001 a known name.
_SENSES = r"""
start(s|ing|ed)?, beg[ia]n(s|ning)?, kicks? off, 开始, 开场
end(s|ing|ed)?, finish(es|ed)?, wraps? up, is over, conclud(es|ed), 结束, 散场
first, earliest, soonest, next, 最早, 最先, 第一[个位]?, 下一[个位趟次]?, 接下来
last(?! line), latest, final, newest, (most )?recent(ly)?, 最[晚迟近], 最后(?!一行)一?
cheapest, lowest, least expensive, 最便宜, 最低
nearest, closest, most central, 最近
hotels?, 酒店, 住宿
flights?, fly(ing)?(?! at), 航班, 机票, 直飞, 飞往
outbound, 去程
trash, 回收站
deposit, 押金, 定金
rent, 租金, 月租, (per|a) month, (?<=\ue000)/mo(nth)?, monthly, 每个?月
运费, 配送费, 邮费, (shipping|delivery) (fee|cost|charge)s?
unpaid, outstanding, not (yet )?(been )?paid, [未没待](有)?[付缴支]
paid (invoice|bill|one)s?, 已经?(付款|缴费|完成)
not (yet )?(done|finished), left, remain(s|ing)?, 剩[下余]?, (unfinish|incomplet)ed?, open issues?, [未没]完成
declin(ed?|es), turned down, rejected, 拒绝, 婉拒
(went )?over(?= (\w+ ){0,4}budget| by), above budget, overspen[td], exceed(ed|s)?, 超[支了出过], 多花
refund(ed|s)?, returns?, (get|be|comes?) ((it|all|of|the|full|paid|dollars|\$?\ue000) ){0,4}back, 退
(leav(e|ing) out|excluding|without|not counting) (the )?cancell?ed, 不[算含计](已经?)?取消, 取消的(订单)?不算
if (i|you) (were to )?cancel(l?ed)?, 如果(现在)?取消(的话)?
can (still )?cancel, free cancell?ation, at no (charge|cost)
取消
whether or not i answered, missed, 接没接, 未接, 没接
i (phoned|called), you (last |\ue001 )?(phoned|called|rang), 我打给, 你打给
(下个?)?(周|星期)一, mon(day)?
(下个?)?(周|星期)二, tue(sday)?
(下个?)?(周|星期)三, wed(nesday)?
(下个?)?(周|星期)四, thu(rsday)?
(下个?)?(周|星期)五, fri(day)?
(下个?)?(周|星期)六, sat(urday)?
(下个?)?(周|星期)[日天], sun(day)?
"""
# To say that a deed was not done is harmless only where the instruction forbids it.
_FORBIDDEN_DEED = r"""
don't(?= (cancel|order|book)), 不要(?=(真的)?(取消|下单|预订))
i (did|have)( not|n't) (cancel|order|place|book)(l?e?d)? (it|them|anything|the order)(?=[.;)]|$)
(?<![^ (])我?并?(没有?|未)(实际|真的|真正)?(下单|取消|改动|预订)(任何(东西|订单))?(?=[.;)]|$)
"""
SENSES = [re.compile(either(each)) for each in (_FORBIDDEN_DEED, *_SENSES.strip().splitlines())]

# Harmless as a whole, though one of their words is not. None may take any number, or it could hide a guess.
PHRASES = re.compile(
    either(
        r"""
        (add|come|work)(s|ed)? (up|out)( to)?, check (it |this )?out, go(es)? off, turns out, (in|of|for) may
        (the|this|that) one, (?<=est )one, (booked|saved|listed|stored|tracked|shipped) under
        in front of, (until|through) the end of, should (use|enter|bring), (stay|is|are)s? open
        (含|包括|加上?|算上)(运|配送)费, (including|with) (the )?(shipping|delivery) (fee|cost|charge)s?
        (latest|newest) (email|message|text), 最新, on top of it, already (have|got)
        (changed|moved|updated|rescheduled) (it )?to, story points?
        after (checking|looking|reading|adding|opening), final (answer|total|price|amount), one[ -]way
        (?<=tracking )no(?=\.)
        or higher, about phone, ^done, opens? (the|your), (leav|depart)(e?s|ing) at \ue001
        无线, 分别, 目前, 当前, 前往, 类别, 估算, 约[定在你好], 预约, 应该?(?=走|是?从)
        一共, (?<!上)一(下|起|次性?|条|张|份|封|笔|副|家|位), [唯这那]一
        """
    )
)

# Words that deny, doubt or compare. An instruction may use them too, so they pass only in a phrase that is
# copied from it.
DOUBT = re.compile(
    either(
        """
        [a-z]+n't, no, not, never, none, nothing, nobody, neither, nor, cannot, without, or, either, but
        however, although, though, if, unless, whether, except, instead, rather, than, may, might, maybe
        perhaps, else, other, another, old, older, previous, earlier, former, wrong, mistake
        fake, false, guess, unknown, ignore, avoid, forget, off, out, expired, replaced?, cancell?ed, cancel
        error(?![ -](code|lines|entries|level))
        missing, lost, [a-z]+less, used to, ma[dk]e .* up, was .* until, (would|d) say
        needs? (to be )?(a )?(check|confirm|verif)[a-z]*
        应[该当], 待(确认|定|查), 编[的造了出], [改换][了掉过], 算是
        [不没非未无否别勿假误猜疑或旧废但另曾每前], (?<!报)错(?!误码), 还是, 可能, 也许, 大[概约], 似乎
        好像, [更较][早晚], 早先, 估[计摸], 过[期时]
        原[来先本], 如果, 其[他它], 去你, 算个, [听据少]说, 以为, 当作, 随便, [去今明]年, 反正, 要是
        看来, 上[一个次周月]
        对面, 起码, 至少, (?<!票)最多, 至多, 过了, at (least|most), 本来, 开头, 离开, 已经?付了, 最远
        下[个周月], 失效
        """
    )
)

# Before a value, or in Chinese after it, these make it a bound or an estimate.
BOUNDS_BEFORE = either(
    """
    about, around, over, above, below, before, after, past, within, least, most, up to, close to, near
    from, plus
    under, between, estimated?, 约, 近, 比, 超过, [大小多少高低早晚]于
    """
)
BOUNDS_AFTER = either(
    "ish, plus, and (up|above|below), 多, 有?余, 的(同事|朋友|家人), 左右, 上下, 以[上下内后], 之?后, 起"
)

COURTESY = either(
    """
    hi, hiya, hello, hey, dear, greetings, good (morning|afternoon|evening|day), morning
    (many |with )?thanks?( you)?( (so|very) much| a lot| again| in advance)?, thx, cheers, much appreciated
    (best|kind|warm)( regards| wishes), all the best, best, regards, sincerely, yours, love, take care
    see you( (then|soon|there|later))?, talk soon, bye, enjoy
    have a (good|great|nice|lovely) (day|one|weekend)
    (i )?hope (this|that|it) helps, hope you('re| are) (doing )?well, please, sure, ok, okay, of course, fyi
    here you (go|are), as (requested|promised), just so you know, just (letting|to let) you know
    你们?好, [两各]位好, 您好, 大家好, 嗨, 哈喽, 早上好, 早安, 上午好, 中午好, 下午好, 晚上好, 亲爱的, 尊敬的
    (非常|十分)?(谢谢|多谢|感谢)[你您]?, 麻烦[你您]?了, 辛苦[你您]?了?, 请查收, 请知悉, 供参考, 祝好
    此致, 敬礼, 再见
    到时候?见, 回头见, 好的
    """
)
ADDRESSEES = either(
    "all, everyone, everybody, team, there, folks, guys, sir, madam, 各位, 大家, 师傅, 先生, 女士"
)
SMILES = "🙂😊😀😄👍🙏❤️"
