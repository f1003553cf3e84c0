"""Every colour name of Tk 8.6, with the value that its `winfo_rgb` reports."""

# Each entry is rrggbb=name,name. An underscore stands for a space.
_TABLE = """
f0f8ff=alice_blue,aliceblue faebd7=antique_white,antiquewhite ffefdb=antiquewhite1
eedfcc=antiquewhite2 cdc0b0=antiquewhite3 8b8378=antiquewhite4 00ffff=aqua,cyan,cyan1
7fffd4=aquamarine,aquamarine1 76eec6=aquamarine2
66cdaa=aquamarine3,medium_aquamarine,mediumaquamarine 458b74=aquamarine4 f0ffff=azure,azure1
e0eeee=azure2 c1cdcd=azure3 838b8b=azure4 f5f5dc=beige ffe4c4=bisque,bisque1 eed5b7=bisque2
cdb79e=bisque3 8b7d6b=bisque4 000000=black,gray0,grey0 ffebcd=blanched_almond,blanchedalmond
0000ff=blue,blue1 8a2be2=blue_violet,blueviolet 0000ee=blue2 0000cd=blue3,medium_blue,mediumblue
00008b=blue4,dark_blue,darkblue a52a2a=brown ff4040=brown1 ee3b3b=brown2 cd3333=brown3
8b2323=brown4 deb887=burlywood ffd39b=burlywood1 eec591=burlywood2 cdaa7d=burlywood3
8b7355=burlywood4 5f9ea0=cadet_blue,cadetblue 98f5ff=cadetblue1 8ee5ee=cadetblue2 7ac5cd=cadetblue3
53868b=cadetblue4 7fff00=chartreuse,chartreuse1 76ee00=chartreuse2 66cd00=chartreuse3
458b00=chartreuse4 d2691e=chocolate ff7f24=chocolate1 ee7621=chocolate2 cd661d=chocolate3
8b4513=chocolate4,saddle_brown,saddlebrown ff7f50=coral ff7256=coral1 ee6a50=coral2 cd5b45=coral3
8b3e2f=coral4 6495ed=cornflower_blue,cornflowerblue fff8dc=cornsilk,cornsilk1 eee8cd=cornsilk2
cdc8b1=cornsilk3 8b8878=cornsilk4 dc143c=crimson 00eeee=cyan2 00cdcd=cyan3
008b8b=cyan4,dark_cyan,darkcyan b8860b=dark_goldenrod,darkgoldenrod
a9a9a9=dark_gray,dark_grey,darkgray,darkgrey 006400=dark_green,darkgreen
bdb76b=dark_khaki,darkkhaki 8b008b=dark_magenta,darkmagenta,magenta4
556b2f=dark_olive_green,darkolivegreen ff8c00=dark_orange,darkorange 9932cc=dark_orchid,darkorchid
8b0000=dark_red,darkred,red4 e9967a=dark_salmon,darksalmon 8fbc8f=dark_sea_green,darkseagreen
483d8b=dark_slate_blue,darkslateblue
2f4f4f=dark_slate_gray,dark_slate_grey,darkslategray,darkslategrey
00ced1=dark_turquoise,darkturquoise 9400d3=dark_violet,darkviolet ffb90f=darkgoldenrod1
eead0e=darkgoldenrod2 cd950c=darkgoldenrod3 8b6508=darkgoldenrod4 caff70=darkolivegreen1
bcee68=darkolivegreen2 a2cd5a=darkolivegreen3 6e8b3d=darkolivegreen4 ff7f00=darkorange1
ee7600=darkorange2 cd6600=darkorange3 8b4500=darkorange4 bf3eff=darkorchid1 b23aee=darkorchid2
9a32cd=darkorchid3 68228b=darkorchid4 c1ffc1=darkseagreen1 b4eeb4=darkseagreen2
9bcd9b=darkseagreen3 698b69=darkseagreen4 97ffff=darkslategray1 8deeee=darkslategray2
79cdcd=darkslategray3 528b8b=darkslategray4 ff1493=deep_pink,deeppink,deeppink1
00bfff=deep_sky_blue,deepskyblue,deepskyblue1 ee1289=deeppink2 cd1076=deeppink3 8b0a50=deeppink4
00b2ee=deepskyblue2 009acd=deepskyblue3 00688b=deepskyblue4
696969=dim_gray,dim_grey,dimgray,dimgrey,gray41,grey41 1e90ff=dodger_blue,dodgerblue,dodgerblue1
1c86ee=dodgerblue2 1874cd=dodgerblue3 104e8b=dodgerblue4 b22222=firebrick ff3030=firebrick1
ee2c2c=firebrick2 cd2626=firebrick3 8b1a1a=firebrick4 fffaf0=floral_white,floralwhite
228b22=forest_green,forestgreen ff00ff=fuchsia,magenta,magenta1 dcdcdc=gainsboro
f8f8ff=ghost_white,ghostwhite ffd700=gold,gold1 eec900=gold2 cdad00=gold3 8b7500=gold4
daa520=goldenrod ffc125=goldenrod1 eeb422=goldenrod2 cd9b1d=goldenrod3 8b6914=goldenrod4
808080=gray,grey,web_gray,web_grey,webgray,webgrey 030303=gray1,grey1 1a1a1a=gray10,grey10
ffffff=gray100,grey100,white 1c1c1c=gray11,grey11 1f1f1f=gray12,grey12 212121=gray13,grey13
242424=gray14,grey14 262626=gray15,grey15 292929=gray16,grey16 2b2b2b=gray17,grey17
2e2e2e=gray18,grey18 303030=gray19,grey19 050505=gray2,grey2 333333=gray20,grey20
363636=gray21,grey21 383838=gray22,grey22 3b3b3b=gray23,grey23 3d3d3d=gray24,grey24
404040=gray25,grey25 424242=gray26,grey26 454545=gray27,grey27 474747=gray28,grey28
4a4a4a=gray29,grey29 080808=gray3,grey3 4d4d4d=gray30,grey30 4f4f4f=gray31,grey31
525252=gray32,grey32 545454=gray33,grey33 575757=gray34,grey34 595959=gray35,grey35
5c5c5c=gray36,grey36 5e5e5e=gray37,grey37 616161=gray38,grey38 636363=gray39,grey39
0a0a0a=gray4,grey4 666666=gray40,grey40 6b6b6b=gray42,grey42 6e6e6e=gray43,grey43
707070=gray44,grey44 737373=gray45,grey45 757575=gray46,grey46 787878=gray47,grey47
7a7a7a=gray48,grey48 7d7d7d=gray49,grey49 0d0d0d=gray5,grey5 7f7f7f=gray50,grey50
828282=gray51,grey51 858585=gray52,grey52 878787=gray53,grey53 8a8a8a=gray54,grey54
8c8c8c=gray55,grey55 8f8f8f=gray56,grey56 919191=gray57,grey57 949494=gray58,grey58
969696=gray59,grey59 0f0f0f=gray6,grey6 999999=gray60,grey60 9c9c9c=gray61,grey61
9e9e9e=gray62,grey62 a1a1a1=gray63,grey63 a3a3a3=gray64,grey64 a6a6a6=gray65,grey65
a8a8a8=gray66,grey66 ababab=gray67,grey67 adadad=gray68,grey68 b0b0b0=gray69,grey69
121212=gray7,grey7 b3b3b3=gray70,grey70 b5b5b5=gray71,grey71 b8b8b8=gray72,grey72
bababa=gray73,grey73 bdbdbd=gray74,grey74 bfbfbf=gray75,grey75 c2c2c2=gray76,grey76
c4c4c4=gray77,grey77 c7c7c7=gray78,grey78 c9c9c9=gray79,grey79 141414=gray8,grey8
cccccc=gray80,grey80 cfcfcf=gray81,grey81 d1d1d1=gray82,grey82 d4d4d4=gray83,grey83
d6d6d6=gray84,grey84 d9d9d9=gray85,grey85 dbdbdb=gray86,grey86 dedede=gray87,grey87
e0e0e0=gray88,grey88 e3e3e3=gray89,grey89 171717=gray9,grey9 e5e5e5=gray90,grey90
e8e8e8=gray91,grey91 ebebeb=gray92,grey92 ededed=gray93,grey93 f0f0f0=gray94,grey94
f2f2f2=gray95,grey95 f5f5f5=gray96,grey96,white_smoke,whitesmoke f7f7f7=gray97,grey97
fafafa=gray98,grey98 fcfcfc=gray99,grey99 008000=green,web_green,webgreen
adff2f=green_yellow,greenyellow 00ff00=green1,lime,x11_green,x11green 00ee00=green2 00cd00=green3
008b00=green4 f0fff0=honeydew,honeydew1 e0eee0=honeydew2 c1cdc1=honeydew3 838b83=honeydew4
ff69b4=hot_pink,hotpink ff6eb4=hotpink1 ee6aa7=hotpink2 cd6090=hotpink3 8b3a62=hotpink4
cd5c5c=indian_red,indianred ff6a6a=indianred1 ee6363=indianred2 cd5555=indianred3 8b3a3a=indianred4
4b0082=indigo fffff0=ivory,ivory1 eeeee0=ivory2 cdcdc1=ivory3 8b8b83=ivory4 f0e68c=khaki
fff68f=khaki1 eee685=khaki2 cdc673=khaki3 8b864e=khaki4 e6e6fa=lavender
fff0f5=lavender_blush,lavenderblush,lavenderblush1 eee0e5=lavenderblush2 cdc1c5=lavenderblush3
8b8386=lavenderblush4 7cfc00=lawn_green,lawngreen fffacd=lemon_chiffon,lemonchiffon,lemonchiffon1
eee9bf=lemonchiffon2 cdc9a5=lemonchiffon3 8b8970=lemonchiffon4 add8e6=light_blue,lightblue
f08080=light_coral,lightcoral e0ffff=light_cyan,lightcyan,lightcyan1
eedd82=light_goldenrod,lightgoldenrod fafad2=light_goldenrod_yellow,lightgoldenrodyellow
d3d3d3=light_gray,light_grey,lightgray,lightgrey 90ee90=light_green,lightgreen,palegreen2
ffb6c1=light_pink,lightpink ffa07a=light_salmon,lightsalmon,lightsalmon1
20b2aa=light_sea_green,lightseagreen 87cefa=light_sky_blue,lightskyblue
8470ff=light_slate_blue,lightslateblue
778899=light_slate_gray,light_slate_grey,lightslategray,lightslategrey
b0c4de=light_steel_blue,lightsteelblue ffffe0=light_yellow,lightyellow,lightyellow1
bfefff=lightblue1 b2dfee=lightblue2 9ac0cd=lightblue3 68838b=lightblue4 d1eeee=lightcyan2
b4cdcd=lightcyan3 7a8b8b=lightcyan4 ffec8b=lightgoldenrod1 eedc82=lightgoldenrod2
cdbe70=lightgoldenrod3 8b814c=lightgoldenrod4 ffaeb9=lightpink1 eea2ad=lightpink2 cd8c95=lightpink3
8b5f65=lightpink4 ee9572=lightsalmon2 cd8162=lightsalmon3 8b5742=lightsalmon4 b0e2ff=lightskyblue1
a4d3ee=lightskyblue2 8db6cd=lightskyblue3 607b8b=lightskyblue4 cae1ff=lightsteelblue1
bcd2ee=lightsteelblue2 a2b5cd=lightsteelblue3 6e7b8b=lightsteelblue4 eeeed1=lightyellow2
cdcdb4=lightyellow3 8b8b7a=lightyellow4 32cd32=lime_green,limegreen faf0e6=linen ee00ee=magenta2
cd00cd=magenta3 800000=maroon,web_maroon,webmaroon ff34b3=maroon1 ee30a7=maroon2 cd2990=maroon3
8b1c62=maroon4 ba55d3=medium_orchid,mediumorchid 9370db=medium_purple,mediumpurple
3cb371=medium_sea_green,mediumseagreen 7b68ee=medium_slate_blue,mediumslateblue
00fa9a=medium_spring_green,mediumspringgreen 48d1cc=medium_turquoise,mediumturquoise
c71585=medium_violet_red,mediumvioletred e066ff=mediumorchid1 d15fee=mediumorchid2
b452cd=mediumorchid3 7a378b=mediumorchid4 ab82ff=mediumpurple1 9f79ee=mediumpurple2
8968cd=mediumpurple3 5d478b=mediumpurple4 191970=midnight_blue,midnightblue
f5fffa=mint_cream,mintcream ffe4e1=misty_rose,mistyrose,mistyrose1 eed5d2=mistyrose2
cdb7b5=mistyrose3 8b7d7b=mistyrose4 ffe4b5=moccasin ffdead=navajo_white,navajowhite,navajowhite1
eecfa1=navajowhite2 cdb38b=navajowhite3 8b795e=navajowhite4 000080=navy,navy_blue,navyblue
fdf5e6=old_lace,oldlace 808000=olive 6b8e23=olive_drab,olivedrab c0ff3e=olivedrab1
b3ee3a=olivedrab2 9acd32=olivedrab3,yellow_green,yellowgreen 698b22=olivedrab4
ffa500=orange,orange1 ff4500=orange_red,orangered,orangered1 ee9a00=orange2 cd8500=orange3
8b5a00=orange4 ee4000=orangered2 cd3700=orangered3 8b2500=orangered4 da70d6=orchid ff83fa=orchid1
ee7ae9=orchid2 cd69c9=orchid3 8b4789=orchid4 eee8aa=pale_goldenrod,palegoldenrod
98fb98=pale_green,palegreen afeeee=pale_turquoise,paleturquoise
db7093=pale_violet_red,palevioletred 9aff9a=palegreen1 7ccd7c=palegreen3 548b54=palegreen4
bbffff=paleturquoise1 aeeeee=paleturquoise2 96cdcd=paleturquoise3 668b8b=paleturquoise4
ff82ab=palevioletred1 ee799f=palevioletred2 cd6889=palevioletred3 8b475d=palevioletred4
ffefd5=papaya_whip,papayawhip ffdab9=peach_puff,peachpuff,peachpuff1 eecbad=peachpuff2
cdaf95=peachpuff3 8b7765=peachpuff4 cd853f=peru,tan3 ffc0cb=pink ffb5c5=pink1 eea9b8=pink2
cd919e=pink3 8b636c=pink4 dda0dd=plum ffbbff=plum1 eeaeee=plum2 cd96cd=plum3 8b668b=plum4
b0e0e6=powder_blue,powderblue 800080=purple,web_purple,webpurple 9b30ff=purple1 912cee=purple2
7d26cd=purple3 551a8b=purple4 663399=rebecca_purple,rebeccapurple ff0000=red,red1 ee0000=red2
cd0000=red3 bc8f8f=rosy_brown,rosybrown ffc1c1=rosybrown1 eeb4b4=rosybrown2 cd9b9b=rosybrown3
8b6969=rosybrown4 4169e1=royal_blue,royalblue 4876ff=royalblue1 436eee=royalblue2 3a5fcd=royalblue3
27408b=royalblue4 fa8072=salmon ff8c69=salmon1 ee8262=salmon2 cd7054=salmon3 8b4c39=salmon4
f4a460=sandy_brown,sandybrown 2e8b57=sea_green,seagreen,seagreen4 54ff9f=seagreen1 4eee94=seagreen2
43cd80=seagreen3 fff5ee=seashell,seashell1 eee5de=seashell2 cdc5bf=seashell3 8b8682=seashell4
a0522d=sienna ff8247=sienna1 ee7942=sienna2 cd6839=sienna3 8b4726=sienna4 c0c0c0=silver
87ceeb=sky_blue,skyblue 87ceff=skyblue1 7ec0ee=skyblue2 6ca6cd=skyblue3 4a708b=skyblue4
6a5acd=slate_blue,slateblue 708090=slate_gray,slate_grey,slategray,slategrey 836fff=slateblue1
7a67ee=slateblue2 6959cd=slateblue3 473c8b=slateblue4 c6e2ff=slategray1 b9d3ee=slategray2
9fb6cd=slategray3 6c7b8b=slategray4 fffafa=snow,snow1 eee9e9=snow2 cdc9c9=snow3 8b8989=snow4
00ff7f=spring_green,springgreen,springgreen1 00ee76=springgreen2 00cd66=springgreen3
008b45=springgreen4 4682b4=steel_blue,steelblue 63b8ff=steelblue1 5cacee=steelblue2
4f94cd=steelblue3 36648b=steelblue4 d2b48c=tan ffa54f=tan1 ee9a49=tan2 8b5a2b=tan4 008080=teal
d8bfd8=thistle ffe1ff=thistle1 eed2ee=thistle2 cdb5cd=thistle3 8b7b8b=thistle4
ff6347=tomato,tomato1 ee5c42=tomato2 cd4f39=tomato3 8b3626=tomato4 40e0d0=turquoise
00f5ff=turquoise1 00e5ee=turquoise2 00c5cd=turquoise3 00868b=turquoise4 ee82ee=violet
d02090=violet_red,violetred ff3e96=violetred1 ee3a8c=violetred2 cd3278=violetred3 8b2252=violetred4
f5deb3=wheat ffe7ba=wheat1 eed8ae=wheat2 cdba96=wheat3 8b7e66=wheat4
bebebe=x11_gray,x11_grey,x11gray,x11grey b03060=x11_maroon,x11maroon a020f0=x11_purple,x11purple
ffff00=yellow,yellow1 eeee00=yellow2 cdcd00=yellow3 8b8b00=yellow4
"""

NAMED = {
    name.replace("_", " "): "#" + entry[:6]
    for entry in _TABLE.split()
    for name in entry[7:].split(",")
}
