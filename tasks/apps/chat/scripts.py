"""What people have written. A line is a speaker, English and Chinese. Speaker 0 is the user."""

Script = tuple[tuple[int, str, str], ...]

WITH_COLLEAGUES: tuple[Script, ...] = (
    (
        (1, "Do you have the slides from the last demo?", "上次演示的幻灯片你有吗？"),
        (0, "They're in the team folder, under Demos.", "在团队文件夹的“演示”目录里。"),
        (1, "Found them, thanks!", "找到了，谢谢！"),
    ),
    (
        (0, "Is the test server down for you too?", "你那边测试服务器也连不上吗？"),
        (1, "Yes, I'm restarting it now.", "对，我正在重启。"),
        (1, "It should be back. Try again?", "应该好了，你再试试？"),
    ),
    (
        (1, "I left a few comments on your draft.", "我在你的初稿上留了几条意见。"),
        (0, "Great, I'll go through them.", "好的，我逐条看一下。"),
        (1, "No rush, most are about wording.", "不急，大多是措辞问题。"),
    ),
    (
        (1, "Did you leave a grey umbrella in the kitchen?", "茶水间那把灰色雨伞是你的吗？"),
        (0, "That's where it went!", "原来落在那儿了！"),
        (1, "I put it on your desk.", "我放你桌上了。"),
    ),
    (
        (0, "Who approves travel expenses these days?", "现在差旅报销找谁审批？"),
        (1, "Your manager first, then finance.", "先找直属经理，再到财务。"),
        (1, "Keep the paper receipts too.", "纸质发票也要留好。"),
    ),
)
WITH_FRIENDS: tuple[Script, ...] = (
    (
        (1, "Have you finished that series yet?", "那部剧你看完了吗？"),
        (0, "Nearly. No spoilers!", "快了，别剧透！"),
        (1, "My lips are sealed.", "我一个字都不说。"),
    ),
    (
        (0, "Could I borrow your drill?", "能借你的电钻用用吗？"),
        (1, "Of course. Shelves again?", "没问题，又要装架子？"),
        (0, "A mirror this time.", "这回是挂镜子。"),
        (1, "Come by whenever you like.", "随时过来拿。"),
    ),
    (
        (1, "That soup recipe was a hit.", "你给的那个汤谱太受欢迎了。"),
        (0, "Told you! Did you add the ginger?", "我就说吧！放姜了吗？"),
        (1, "Twice as much as you said.", "放了你说的两倍。"),
    ),
    (
        (1, "Landed safely!", "平安落地啦！"),
        (0, "Good to hear. How was the flight?", "那就好，路上顺利吗？"),
        (1, "Long, but I slept through most of it.", "挺久的，不过我基本都在睡。"),
    ),
)
# Names come in look-alike pairs. The first two groups are of colleagues, and the last is the family.
GROUPS: tuple[tuple[str, str, Script], ...] = (
    (
        "Project Atlas",
        "星图项目组",
        (
            (1, "The new build is ready for testing.", "新版本可以开始测试了。"),
            (2, "Does it include the login fix?", "登录问题的修复包含在里面吗？"),
            (1, "Yes, and the faster search.", "包含了，搜索也提速了。"),
            (0, "I'll try it on the tablet.", "我用平板试一下。"),
            (3, "Who has the spare test phone?", "备用测试机在谁那儿？"),
            (2, "It's in the top drawer by the printer.", "在打印机旁边最上面的抽屉里。"),
            (3, "Release notes are due before the demo.", "发布说明要在演示前写完。"),
        ),
    ),
    (
        "Project Aurora",
        "星光项目组",
        (
            (1, "The client liked the second design best.", "客户最喜欢第二版设计。"),
            (0, "Good, that's the easier one to build.", "太好了，那版更好实现。"),
            (2, "Can anyone proofread the proposal?", "谁能帮忙校对一下方案？"),
            (3, "The contract is with legal now.", "合同现在在法务那边。"),
            (1, "Please log your hours by the end of the week.", "请大家本周内填好工时。"),
            (2, "I've updated the timeline.", "我更新了排期表。"),
        ),
    ),
    (
        "Weekend hikers",
        "周末徒步群",
        (
            (1, "The ridge trail has reopened.", "山脊那条步道重新开放了。"),
            (2, "Is it still muddy up there?", "上面还泥泞吗？"),
            (1, "A little. Wear proper boots.", "有一点，记得穿登山鞋。"),
            (3, "Who can bring a first aid kit?", "谁能带个急救包？"),
            (0, "I have room in my car.", "我车上还有空位。"),
            (2, "Park at the north gate, it's free.", "车停北门，那边免费。"),
        ),
    ),
    (
        "Weekend runners",
        "周末跑步群",
        (
            (1, "Great pace last time, everyone.", "上次大家配速都很棒。"),
            (0, "My legs disagree.", "我的腿可不这么想。"),
            (2, "Sign-up for the spring race is open.", "春季路跑开始报名了。"),
            (3, "Does anyone have a spare water belt?", "谁有多余的跑步腰包？"),
            (1, "The river path is closed for repairs.", "河边跑道在维修，暂时封了。"),
            (2, "Let's do laps of the park instead.", "那就改成绕公园跑吧。"),
        ),
    ),
    (
        "Board game night",
        "桌游之夜",
        (
            (1, "I bought the expansion!", "我把扩展包买了！"),
            (2, "Who's bringing snacks next time?", "下次谁带零食？"),
            (0, "I still want a rematch.", "我还想再战一局。"),
            (3, "Someone left a blue scarf at mine.", "有人把蓝围巾落在我家了。"),
            (1, "Read the rules first, please.", "大家先把规则看一遍哈。"),
        ),
    ),
    (
        "Family",
        "一家人",
        (
            (1, "The tulips are coming up.", "郁金香发芽了。"),
            (2, "Is my old bike still in the shed?", "我的旧自行车还在储藏室吗？"),
            (1, "Yes, with two flat tyres.", "在呢，两个胎都瘪了。"),
            (0, "I can bring a pump.", "我可以带个打气筒过去。"),
            (1, "Dress warmly, both of you.", "你们俩都多穿点。"),
        ),
    ),
)
# For the first groups in turn: a question and its options.
POLLS = (
    (
        "Where shall we have the team lunch?",
        "Noodle bar,Pizza place,Salad bar,Curry house",
        "团队聚餐去哪儿？",
        "面馆,披萨店,轻食店,咖喱屋",
    ),
    ("Which colour for the logo?", "Teal,Navy,Coral,Olive", "标志用哪个颜色？", "青色,藏蓝,珊瑚红,橄榄绿"),
    (
        "Which trail next?",
        "Ridge loop,Lake loop,Pine valley,Old quarry",
        "下次走哪条线路？",
        "山脊环线,环湖线,松林谷,老采石场",
    ),
)
