"""Two-state rules that `tilelab.glider_search` built around a glider."""

ON_RHOMBS = (
    "B2(cexooxx,cexoxxo,cxeooxx,eooexox,ccxxooxx,ccoxxooxx,ccxoxooxx,ccxxoooxx,ceooxxoox,"
    "cexoooxxo,coxxooxcx,ccooxxooxx,ccoxxoxoox,ccxoooxxox,ccxooxooxx,ccxooxxoox,ccxxooooxx,"
    "ceooxooxxo,cexooooxxo,cexoooxoox,cocoxxooxx,coeoooxxox,coexoxooxo,eeoooxooxo,eooexoooox,"
    "ccooxxoxoox,ccoxooxoxxo,ccoxooxxoox,ccxooooxxox,ccxoooxooxx,cexooooxoox,cexoxooxooo,"
    "cocxooxxoox,coeooxoxxoo,eeooooxooxo,eeooxoooxoo)3(cexoxeo,ceeooxxo,cecoxxoox,ceeoooxxo,"
    "ceeooxoxo,ceeooxxoo,coeeooxox,cceoooxxox,cceooxooxx,cecoxoooxx,cecoxooxxo,ceeooooxxo,"
    "ceeoooxoox,ceeooxooxo,ceeooxxooo,coeeooxxoo,ccocxooxoxx,ccoeooxoxxo,ccoeooxxoox,cecooxooxxo,"
    "cecoxooooxx,ceeooooxoox,ceeooxoooxo)4(ceeocxx,ceeooex,coeeooxeo,cceeooxxoo,coeeocxoox,"
    "ccocxxoxcox,ceooxoxeoco,coeoxeocoox)5(ccexcooex,ceoocexoeo,coeeocxocox)/S1(eoxxoox,"
    "eooxoxoox,eooxxooxo,coooxxooxx,cooxooxoxx,eooooxxoox,eoooxooxox,eooxoooxoox)2(eoexoox,"
    "cexooxxo,coexooxx,coxeooxx,coxxooex,eooexoox,ceooxxoox,coexooxox,cooexooxx,coxcxooxx,"
    "coxeooxox,eooexooox,eoooexoox,ceooxoooxx,coeoxxooox,coexooooxx,coexooxoox,coooexooxx,"
    "cooxeooxxo,cooxxooexo,eoeooxooox,eooexoooox,eooooexoox,ccxoooxooxx,cexoxooxooo,cocxooxxoox,"
    "coeoxxoooox,coexooxooox,eoeooxoooox)3(cexoexo,ccxcxooxx,coeeooxxo,ccexooooxx,ccxcxxooox,"
    "ceooxooexo,coexooxeoo,coooeeooxx,coooexooex,cecoxooooxx,ceoooxooexo,coeooxoexoo)4(ceeocxx,"
    "ceooxeocxoo)"
)

ON_KITES = (
    "B2(ccxxooxx,cexooxxo,ccxooxoxx,ccxooxxox,ceooxooxx,ceooxxoxo,ceoxxooxo,cexooxoox,ccxooxxoox,"
    "coexooxoox)3(cecoxoxx,cecoxooxx,ceeoxooxo,cexoxooeo,ceeooxooxo)4(ccexooxe,cceocxoxx,"
    "ccxcoeoxx,cceooxxocx)/S1(eooxxoox,coxxoxoox,eooxooxox)2(cexoxooxo,coxeoxoox,cxeooxoox,"
    "eeooxooxo,eooeooxxo,coxeooxoox)3(ccexooxx,eeooexoo,cceooxoxx,cceooxxox,coeooxoex)4(cceoxeox,"
    "cceoxxocx)5(ceeocxeo)"
)

ON_HATS = (
    "B1(0e,eoxxox,cxxxxxx)2(cexoxx,cxexxx,eexxxx,eoxexx,eexoxxx,eexxoxx,eoxexxx,eoxxxex)3(eeoexx,"
    "eexeox,cexxxxe,cxeexxx,eeeoxxx)/S0(xxxxxx,oxxxxxx)1(cxxoxx,exxxxx,exoxxxx)2(cexxxx,eeoxxx,"
    "eoexox,eoexxx,eeoxxxx,eexoxxx)3(eeexox,eoexex,eeeoxxx)"
)

HARDY_ON_HATS = (
    "B2(cexxxx,cxeoxx,eeoxxx,eexoxx,eexxxx,eoexox,eoxeox,exxexx,eeoxxxx,eexoxxx,eexxoxx,"
    "exoxexx)3(ceeoxx,eeoexxx,eexeoxx)4(eeexex,ceexxex)/S1(1e,exoxxxx)2(cexxxx,cxexxx,eeoxxx,"
    "eexoxx,eexxxx,eoxxex,exexxx,eeoxxxx,eexoxxx,eexxoxx,exoxexx)3(ceexxx,eeeoxx,eexeox,eeexoxx,"
    "eeoxxex,eexeoxx)4(eeeoex,eeeeoxx,eeeoexx)"
)

ON_SPECTRES = (
    "B1(cxxxxx,exxoxxx,exxxxxx)2(eeoxxx,eexxxx,exexox,exexoxx)3(eeexox,eexexx,"
    "ceexxox)/S0(xxxxxx)2(eoxxex,eexoxxx,eoxexxx)"
)
