/** The panels in each tab of the explorer's sidebar, from the top. */

import { mount as arrangements } from "../arrangements/panel";
import { mount as exporting } from "../files/export";
import { mount as identify } from "../files/identify";
import { mount as library } from "../files/library";
import { mount as opening } from "../files/open";
import { mount as priorityRule } from "../files/priority-rule";
import { mount as ruleEditor } from "../files/rule";
import { mount as tables } from "../files/tables";
import { mountExamples, mountLevel } from "../patches/panels";
import { mount as census } from "../ships/census-panel";
import { mount as curves } from "../ships/curves-panel";
import { mount as finder } from "../ships/finder-panel";
import { mount as overlays } from "../surfaces/overlay-panel";
import { mount as surface } from "../surfaces/picker";
import { mount as solid } from "../surfaces/solid-panel";
import { mount as tilings } from "../tilings/panel";
import type { Mount } from "./api";

/** By tab and heading. A section hides, with its heading, while its panel sets `root.hidden`. */
export const PANELS: Record<string, Record<string, Mount>> = {
  board: { Tiling: tilings, Extent: mountLevel, Surface: surface },
  rule: {
    Rule: ruleEditor,
    Arrangements: arrangements,
    "More states": priorityRule,
    "Rule tables": tables,
  },
  // In the Rule tab too, below the way that neighbours are counted.
  counted: { Curves: curves },
  patterns: { "Open a pattern": opening, Library: library, "Off the lattice": mountExamples },
  study: { Identify: identify, Census: census, Gliders: finder },
  view: { "Three dimensions": solid, Overlays: overlays },
  share: { Export: exporting },
};
