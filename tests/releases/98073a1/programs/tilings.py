import tilelife

cairo = tilelife.tiling("cairo")
cairo.id  # 'V3.3.4.3.4'
cairo.corner[0]  # slot 0's seven neighbours, as (di, dj, slot)
cairo.to_json()["facts"]["group"]  # 'p4g'
sum(each.k == 3 for each in tilelife.catalogue())  # 122, counting duals
