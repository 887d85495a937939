"""Words that tell whether a sentence vouches for the thing that it names. `§` stands for a name."""

import re


def phrases(english: str, chinese: str = "") -> re.Pattern[str]:
    """Any of them, in lower case. A comma and a space end each; a line may break after a `|`."""
    listed = "|".join(re.split(r",\s+", re.sub(r"\|\n *", "|", english.strip())))
    others = "".join(f"|{word}" for word in chinese.split())
    return re.compile(rf"(?<![a-z])(?:{listed})(?![a-z]){others}")


# Before the name, in its clause: the thing need not be there.
DENIED_BEFORE = phrases(
    r"""not, no, never, nor, neither, don['’]?t, doesn['’]?t, avoid\w*, without, instead of,
    none(?! of), nothing(?= (?:is |was )?(?:found )?(?:in|at|under) ),
    rather than, in place of, equivalent (?:of|to), in favou?r of, unlike, over(?= +§), vs, versus,
    forbid\w*, ban(?:ned|s)?,
    prohibit\w*, stop using, replac(?:e|es|ed|ing)(?! (?:by|with)), supersedes, old, older,
    former, formerly, previous, previously, legacy, deprecated, obsolete, dead, remove[sd]?,
    removing, deleted?, dropped, abandoned, retired, was, were, used to(?= be| live), originally,
    renamed?(?= +§),
    (?:renamed?|moved?|migrat\w+|switch\w+|extracted|ported|upgrad\w+|adapted) (?:away )?from,
    moved?(?= +§), convert\w*, bad, wrong, incorrect, missing, undefined,
    (?:commit|tag|branch|release) (?:that|which), compatible with, add an?(?= +§),
    backwards?[ -]compat\w+, falls? ?back""",
    "不要 不用 不再 不是 不使用 禁止 避免 切勿 请勿 没有 而非 删除 移除 废弃 弃用 旧 原来 曾 ❌ ✗ "
    "(?<!未)删(?=\\s*§) (?<![还复])原(?=\\s*§) 前身 收编 取代 未发现 未找到 无(?=\\s*§)",
)
# "Never edit X" and "never push without X" still say that X is there.
PRESUPPOSED = phrases(
    r"""(?:not|never|don['’]?t|avoid)(?: \w+ly)? (?:edit|modif|touch|chang|forget|skip|bypass|
    duplicat|overwrit)\w*, (?:not|never|don['’]?t) [\w ]{1,40} (?:without|before|until)"""
)
# So does "never call X outside a transaction".
FORBIDDEN = re.compile(r"(?:not|never|don['’]?t) (?:call|use|run|import) +§$")
QUALIFIED = re.compile(r" *(?:directly|outside|inside|without|before|after|twice|unless)\b")
MADE_BEFORE = phrases(
    r"""creat(?:e|es|ing), (?:re)?generat(?:e|es|ing),
    produc(?:es?|ing), outputs?, emits?, writ(?:es?|
    ing), (?:created|generated|produced|written|saved|emitted)(?! (?:by|from|with|using|via)),
    sav(?:es?|ing), scaffold\w*, add(?:s|ing)?(?: an?| the)?(?: \w+)?(?= +§), touch(?= +§),
    new(?: (?!to )\w+){0,2}(?=:? +§), (?:named|called|name it|name the \w+)(?= +§), make an?,
    (?:cop[yi]|dump|export|download|install|extract|clon|compil|buil[dt]|logs?\b|logged|persist|
    cache|append|rename|move|split)\w*.{0,60} (?:to|into|as), ignor\w+, gitignore\w*,
    exclud\w+, ^\W*(?:track|record|keep)(?= your| it | them )""",
    "创建 新建 生成 输出 新增 写入 保存 忽略 命名",
)
# "Create a file in X" says that X is there.
MEANS = re.compile(r"\b(?:in|under|inside|using|via|with|by|from|see|review|read|follow)\W*§$")
SUPPOSED_BEFORE = phrases(
    r"""(?:if|unless|whether)(?=[^,]*$), optionally, (?:check|look|search|scan)\w* for, detects?,
    will, would, could, might, propos\w+, consider, planned, plan to, future, todo, eventual(?:ly)?,
    implement(?= +§), introduce, suggest\w*""",
    "如果 若 可选 计划 建议 添加",
)
ILLUSTRATED_BEFORE = phrases(
    r"""e\.g, eg, i\.e, example, examples(?=:| are| include), for instance, such as, like, say,
    imagine, suppose, similar to, sample, typically, usually, commonly, often, may, good""",
    "例如 比如 示例 例： 例: 如： 类似 ✅(?=[^a-z]*$)",
)
# These make an example of the files that a command is given, but not of the command.
RECIPE = phrases(r"""(?:single|specific|individual|one|particular) (?:test|file|spec|package)\w*""")
RECIPE_ABOVE = phrases(
    r"""generate[sd]?, outputs?, produces, (?:single|specific) tests?, adding, creating, add an?,
    create an?, new""",
    "生成 命名 新增 添加",
)
# What follows only shows how to spell a name.
NAMING = phrases(
    r"""naming, patterns?(?=:), format(?=:), prefix\w*, suffix\w*, end(?:s|ing)? (?:in|with),
    start(?:s|ing) with, names (?:should|must)""",
    "命名",
)
CASES = phrases("(?:camel|snake|kebab|pascal|upper|lower)[ _-]?case")
ADVICE = phrases("use, prefer, should, try, consider, leverage, wrap, recommend\\w*", "使用 建议")
# A number in such a sentence is advice or a case, and not what the code sets.
NOT_THE_VALUE = phrases(
    r"""should, recommend\w*, try, least, than, about, around, (?<!out )after, set(?! to), increase,
    when, ^if, ^keep, \w+['’]s"""
)
DENIED_AFTER = phrases(
    r"""(?:does|do|did)(?: not|n['’]?t) (?:yet )?exist, no longer, not (?:yet )?(?:used|present|
    there|available|implemented|shipped|supported|
    needed|required|committed|tracked|checked in|created|
    in (?:the |this )?(?:repo\w*|git)), (?:was|were|been|is|are|now|got)(?: \w+)? (?:removed|
    deleted|renamed|moved|replaced|dropped|gone|merged|retired|deprecated|created|generated|
    written|produced|ignored|forbidden|banned|absent|missing|optional|split),
    ^ *renamed to, ^ *matches nothing, ^ *(?:deleted|removed)(?= *(?:[(,.;]|$)),
    ^[ )]*(?:is|are) *(?:not|n['’]t) +an?(?= ),
    ^[ /§)]*(?:was|were)(?= ),
    ^[ )§]*[(:—–|-] *(?:none|not found|absent|missing|n/a)(?: found| present)?(?= *(?:[).|;]|$)),
    [(,:—–#|-] *(?:removed|deleted|deprecated|legacy|obsolete|generated|unmaintained),
    ^[ )(\w]{0,20}[:,] replace (?:it )?with, git-?ignored, untracked,
    auto-?generated, to be \w+ed, will be, if (?:it |they |one |that |the file )?(?:exists?|
    present|available|any|needed|applicable|missing|configured|defined|is|are|has|does|using),
    when (?:present|available|it exists), \(optional, \(new, planned, coming soon, todo, tbd,
    at runtime, local only, never commit\w*, or (?:similar|equivalent), won['’]?t work, (?:will|
    would) fail""",
    "不存在 已删除 已移除 已废弃 已弃用 自动生成 可选 如果存在 如有 待实现 待创建 需添加 待添加 "
    "の削除 已删 已退役 一并删除 全部移除 迁入 迁出",
)
ELSEWHERE = phrases(
    r"""upstream, (?:an)?other (?:repo|project)\w*, (?:separate|sibling|external|target|downstream|
    consumer|consuming|host|their|user['’]?s?|users['’]|your|generated)(?: own)? (?:repo\w*|
    projects?|apps?|codebase|workspace), in(?:side)? the (?:container|image|sandbox|archive|bundle|
    bucket), home director\w+, third-party, reference implementation, § +sdk,
    on the (?:host|device),
    (?:the|in) +[\w§/-]+ +(?<!this )(?<!the )(?<!current )repo(?:sitory)?(?! root)""",
    "上游 其他项目 容器内",
)
# In a heading or a lead-in.
PAST_OR_PLANNED = phrases(
    r"""change ?log, (?:^\W*|version |change |project |release )history, recent(?:ly)? \w+,
    (?:earlier|latest|past) (?:changes|work|updates),
    completed, done, what changed, release notes, roadmap, future, planned, plans?, next steps?,
    todos?, to-do, backlog, proposed, proposals?, ideas, upcoming, remaining, left to build,
    pending, deprecated, removed, deleted, legacy, before(?=\W*$), migration (?:notes|guide|from),
    root causes?, (?:fix(?:es)?|changes|solutions?) (?:applied|made|required|needed|implemented),
    (?:commands|tests|steps) (?:executed|performed|taken), (?:issues?|bugs?) (?:fixed|resolved),
    files (?:created|modified|changed), (?:test|testing|validation|verification) results,
    achievements, accomplish\w+, previous \w+, \d{4}-\d\d-\d\d,
    (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?\W+20\d\d,
    (?:session|work|decision|
    progress) (?:log|notes|summary), (?:target|desired|recommended|suggested|
    ideal) (?:\w+ )?(?:structure|layout|architecture|state)""",
    "更新日志 变更记录 変更 次のステップ 历史 计划 待办 建议的 下一步 已完成 最近",
)
DENIED_ABOVE = phrases(
    r"""don['’]?ts?, do not, never, avoid, anti-?patterns?, (?<!& )(?<!and )naming, bad, wrong,
    incorrect, forbidden, ignored?, gitignored?, excluded?, creates(?=\W*$), create(?=\W*$| the|
     these)""",
    "禁止 不要 避免 ❌",
)
ILLUSTRATED_ABOVE = phrases(
    r"""examples?, e\.g, samples?, templates?, for instance, such as, like(?=\W*$| so| this),
    scenarios?, tutorial, walkthrough, typical, phase \d+""",
    r"示例 例如 模板 例[:：] \{[^{}/,]+\}",
)
PERSONAL = phrases(
    r"""^(?:the )?user (?:is|has|was|likes?|prefers?|uses?|works?|wants?|said|asked|runs?|knows?|
    keeps?), ^(?:the )?user['’]s, my(?= ), his, her, he, she, laptop, at work, side project""",
    "用户喜欢 用户的 我的",
)
WARNING = re.compile(
    r"❌|(?:#|//) *(?:bad|wrong|don['’]?t|do not|never|avoid|old|incorrect|instead of"
    r"|before(?! (?:an?|the|each|every|you|\w+ing) ))"
)
# Cyrillic, Arabic, Thai, kana and Hangul: there are no cues for these, so a denial would go unseen.
UNREAD_SCRIPT = re.compile("[\u0400-\u04ff\u0600-\u06ff\u0e00-\u0e7f\u3040-\u30ff\uac00-\ud7af]")
DAY = re.compile(r"20\d\d-[01]\d-[0-3]\d")
DATED = re.compile(r"\W*(?:\w+ )?\d{4}[-/]\d\d[-/]\d\d")
PAST_DEED = re.compile(
    r"\W*(?:we|i) built |"
    r"\W*(?:we |i )?(?:added|created|fixed|implemented|updated|refactored|moved|renamed|removed|"
    r"deleted|migrated|replaced|introduced|changed|merged|extracted|completed|upgraded|bumped|"
    r"switched|tried|resolved|wrote|rewrote|converted|consolidated) (?!by |in |at |to |from |when )"
)
# Git cannot hold an empty folder.
EMPTY = phrases("empty, placeholders?, reserved", "占位 预留 空目录")
NUMBERED_FILE = re.compile(r"[-_]\d+\.\w+$")
PLACEHOLDER = phrases(
    r"""foo, bar, baz, qux, xx+, mm-dd, yyy+\w*, xyz, abc, my(?!sql|py|batis)\w*, your\w*, some,
    something, example, sample, dummy, placeholder, specific, new, name, filename, whatever,
    path[/ ]to, ^path(?=/), \d{10},
    (?<=/)path(?=/), (?:test[_-]|/)(?:file|module|feature|component|thing)(?=\.),
    ^(?:script|file|module|test)(?=\.\w+$), file(?=\.(?:test|spec)), here, nnn+, [xyn]"""
)
