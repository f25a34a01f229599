"""One history in many layouts: Mara earns 5 and 7 and spends 4, and Inès earns 5 and 3."""

HISTORY = {"Mara": (12, 4), "Inès": (8, 0)}

LAYOUTS = {
    "one amount": """
        Date|Character|XP|Reason
        2025-03-01|Mara|5|The wreck
        2025-03-01|Inès|5|The wreck
        2025-03-08|Mara|+7|The heist, part one
        2025-03-08|inès|3|The heist, part one
        2025-03-09|MARA|-4|Piloting""",
    "other words": """
        WHO|EXP. CHANGE|WHAT FOR?|Awarded by
        Mara|5 XP|The wreck|Sam
        Inès|5xp|The wreck|Sam
        Mara|7|Total party kill|Sam
        Inès|3|Sum of all fears|Sam
        Mara|(4)|Piloting|Sam""",
    "in German": """
        Datum|Charakter|Erhalten|Ausgegeben|Notiz
        1.3.25|Mara|4,5||Wrack
        1.3.25|Inès|8||Wrack
        8.3.25|Mara|7,5|4,0|Raub
        Summe||20|4|""",
    "titles and subtotals": """
        Deep Six, season one
        GM:|Sam
        Sessions|2

        PC|XP earned|XP spent|Notes
        Mara|5||The wreck
        Mara|7|-|The heist

        Mara||4|Piloting
        Mara total|12|4|
        PC|XP earned|XP spent|Notes
        Inès|5||The wreck
        Inès|3||The heist
        Inès|8|0|Subtotal
        Grand total|20|4|
        Last updated in March""",
    "spent with a minus": """
        Name|Gained|Spent
        Mara|12|
        Inès|8|
        Mara||-4""",
    "running balance": """
        Player|Character name|Points|Running total|Level|Description
        Sam|Mara|5|5|1|The wreck
        Kim|Inès|5|5|1|The wreck
        Sam|Mara|7|12|2|The heist
        Kim|Inès|3|8|1|The heist
        Sam|Mara|-4|8|2|Piloting""",
    "before and after": """
        Character|Starting XP|XP earned|XP spent|XP to date|XP to next level
        Mara|0|5||5|10
        Mara|5|7|4|8|7
        Inès|0|8||8|7""",
    "opening and closing balances": """
        What|Mara|Inès|Location
        Brought forward|5|5|
        Restored the balance|7|3|Dock 9
        Piloting|-4||
        Closing balance|8|8|
        Available XP|8|8|""",
    "earned or spent, in words": """
        Character|Earned/Spent|XP
        Mara|Earned|12
        Inès|Earned|8
        Mara|Spent|4""",
    "net beside both": """
        Character|Earned|Spent|XP
        Mara|12|4|8
        Inès|8||8""",
    "a type column": """
        Character|Type|Amount|Note
        Mara|Award|12|The wreck
        Inès|earned|8|The wreck
        Mara|Purchase|4|Piloting""",
    "purchase and cost": """
        Character|XP|Purchase|Cost
        Mara|12||
        Inès|8||
        Mara||Piloting|4""",
    "a name for each run": """
        Character|XP|Reason
        Mara|5|The wreck
        |7|The heist
        |-4|Piloting
        Total|8|
        Inès||
        |5|The wreck
        |3|The heist
        Total|8|""",
    "shared rows": """
        Characters|XP|Reason
        Mara & Inès|5|The wreck
        Mara|7|The heist
        Inès|3|The heist
        Mara|-4|Piloting""",
    "a column each": """
        Session|Date|Mara|Inès|Total|Notes
        1|3/1/2025|5|5|10|The wreck
        2|3/8/2025|7|3|10|The heist
        Downtime|3/9/2025|-4|absent|-4|
        Arc 1 total||8|8|16|""",
    "a column each, with no other heading": """
        Our campaign
        |Mara|Inès
        The wreck|5|5
        The heist|7|3
        Piloting|-4|
        |8|8""",
    "a column each, totals on top": """
        Event|Mara XP|Inès XP
        Current XP balance|8|8
        The wreck|5|5
        The heist|7|3
        Piloting|-4|""",
    "two columns each": """
        Adventure|Mara earned|Mara spent|Mara balance|Inès earned|Inès spent
        The wreck|5||5|5|
        The heist|7|4|8|3|""",
    "two rows of headings": """
        |Mara||Inès|
        Session|Earned|Spent|Earned|Spent
        1|5||5|
        2|7|4|3|
        Total|12|4|8|0""",
    "a column for each session": """
        Character|Session 1|Session 2|Spent|Remaining
        Mara|5|7|4|8
        Inès|5|3||8
        Total|10|10|4|16""",
    "numbered sessions across": """
        Name|1|2|Spent
        Mara|5|7|4
        Inès|5|3|""",
    "kinds of award": """
        Character|Combat XP|Story XP|Spent
        Mara|5|7|4
        Inès|5|3|""",
    "the parts of a total": """
        Character|Combat|Roleplay|Total|Spent
        Mara|4|1|5|
        Inès|5|3|8|
        Mara|7||7|4""",
    "the parts of the points, with rows to spare": """
        Character|Base|Bonus|XP
        Mara|10|2|12
        Inès|8||8
        Mara|||-4
        |||0
        |||0""",
    "sessions across, with an empty corner": """
        |3/1/2025|3/8/2025|Spent
        Mara|5|7|4
        Inès|5|3|""",
    "figures that are not points": """
        Session|Year|Mara XP|Mara gold|Inès XP
        1|2025|5|90|5
        2|2025|7||3
        Total earned||12||8
        Spent||4||
        Remaining||8||8
        Level||2||1
        XP to next level||18||2""",
    "spent as a sum of charges": """
        Event|Mara|Inès
        The wreck|12|8
        Piloting|-4|
        Spent|4|0""",
    "subtotals without a label": """
        Character|XP|Reason
        Mara|5|The wreck
        |7|The heist
        |-4|Piloting
        |8|
        Inès|5|The wreck
        |3|The heist
        |8|""",
    "a list of totals": """
        Character|XP|Reason
        Mara|12|The wreck
        Inès|8|The wreck
        Mara|-4|Piloting
        Mara Result|8|
        Totals||
        Mara|8|
        Inès|8|""",
    "a table for each character": """
        Mara
        XP|Reason
        12|The wreck
        -4|Piloting

        Inès
        XP|Reason
        8|The wreck""",
    "tables side by side": """
        Mara||||Inès||
        Date|XP|Reason||Date|XP|Reason
        2025-03-01|12|The wreck||2025-03-02|8|The heist
        2025-03-09|-4|Piloting||||""",
    "ticks for those present": """
        Event|XP|Mara|Inès
        The wreck|8|x|TRUE
        The heist|4|yes|FALSE
        Piloting|-4|x|""",
    "a list of those present": """
        Event|XP each|Present
        The wreck|8|Mara, Inès
        The heist|4|Mara
        Piloting|-4|Mara""",
    "answers to a form": """
        Timestamp|What is your character's name?|How many XP?|Earned or spent?|What was it for?
        3/1/2025 20:01:02|Mara|12|Earned|The wreck
        3/1/2025 20:02:02|Inès|8|Earned|The wreck
        3/19/2025 20:02:02|Mara|4|Spent|Piloting""",
    "a program's headings": """
        CharacterName|Type|XPAmount
        Mara|Session|12
        Inès|Session|8
        Mara|Advance|4""",
    "a summary beside the log": """
        Character|XP|Reason||Character|Earned|Balance
        Mara|12|The wreck||Mara|12|8
        Inès|8|The wreck||Inès|8|8
        Mara|-4|Piloting||||""",
    "a summary beside a column each": """
        Session|Mara|Inès|Tier||Name|XP
        1|12|8|1||Mara|8
        2|-4||2||Inès|8""",
    "a heading merged over earned and spent": """
        Character|XP||Reason
        |Earned|Spent|
        Mara|12||The wreck
        Inès|8||The wreck
        Mara||4|Piloting""",
    "a balance after each character": """
        Event|Mara|Balance|Inès|Balance
        The wreck|12|12|8|8
        Piloting|-4|8||8
        So far|8||8|""",
    "tables under titles with names": """
        Mara's XP
        XP|Reason
        12|The wreck
        -4|Piloting

        Character: Inès
        XP|Reason
        8|The wreck""",
    "only the totals": """
        Character|Total XP|Total spent|Unspent
        Mara|12|4|8
        Inès|8|0|8""",
    "a slot for each player": """
        Date|DM|Player 1|Player 2|Player3|XP
        2025-03-01|Sam|Mara|Inès||8
        2025-03-08|Sam|||Mara|4
        2025-03-09|Sam|Mara|||-4""",
    "slots of players and characters": """
        First player|First character|Second player|Second character|XP
        Sam|Mara|Kim|Inès|8
        Sam|Mara|||4
        Sam|Mara|||-4""",
    "standings beside other points": """
        Name|Level|XP Total|Hero Points|XP spent
        Mara|4|12|2|4
        Inès|4|8|1|""",
    "the links and bold type of a wiki": """
        **Character**|**XP**
        [[Mara]]|5
        [[People/Mara]]|**7**
        [Inès](people/ines.md)|8
        @Mara|-4""",
    "slots with Roman numerals": """
        Player I|Player II|XP
        Mara|Inès|8
        `Mara`|none|4
        [[Mara#Gear]]||-4""",
    "kinds of award beside a mere amount": """
        Character|Amount|Type
        Mara|11|Combat
        Mara|1|Roleplay
        Inès|8|Banter
        Mara|-4|Skill""",
    "a unit in every cell": """
        Character|Points
        Mara|12 cp
        Inès|8 cp
        Mara|-4 cp""",
    "reasons headed Experience": """
        Character|XP|Experience
        Mara|12|Crossed the pass
        Inès|8|Found 2 marbles
        Mara|-4|Piloting""",
    "the points named in each row": """
        Character|Type|Amount
        Mara|XP gain|12
        Inès|XP gain|8
        Mara|XP spend|4""",
    "purchases in a table below": """
        Date|Character|XP|Reason
        2025-03-01|Mara|12|The wreck
        2025-03-01|Inès|8|The wreck

        Purchases
        Date|Character|Cost|Skill
        2025-03-09|Mara|4|Piloting""",
    "a summary above and gold below": """
        Character|Level|XP
        Mara|1|8
        Inès|1|8

        Date|Character|XP|Reason
        2025-03-01|Mara|12|The wreck
        2025-03-01|Inès|8|The wreck
        2025-03-09|Mara|-4|Piloting

        Character|Gold
        Mara|50""",
    "a summary under its title": """
        Character|XP
        Mara|12
        Inès|8
        Mara|-4

        Summary
        Mara|8
        Inès|8""",
}
