// Reads [LaTeX, displayed, symbols] for each formula as JSON, and prints [MathML, problem] for each.
// `symbols` has the characters that its commands name, for any that Temml lacks.
// Argument: the temml package.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { default: temml } = await import(pathToFileURL(join(process.argv[2], "dist/temml.mjs")));

// A formula may only set type: it writes no link, id, class or style into the page.
// The rest are spellings from plain TeX, amsmath and MathJax that Temml lacks.
const macros = temml.definePreamble(String.raw`
  \def\href#1#2{#2} \def\class#1#2{#2} \def\style#1#2{#2} \def\label#1{}
  \def\mbox#1{\text{#1}} \def\displaylines#1{\begin{gathered}#1\end{gathered}}
  \def\cr{\\} \def\eqalign#1{\begin{aligned}#1\end{aligned}} \def\eqalignno{\eqalign}
  \def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}} \def\cases#1{\begin{cases}#1\end{cases}}
  \def\array#1{\begin{matrix}#1\end{matrix}} \def\root#1\of#2{\sqrt[#1]{#2}}
  \def\mspace#1{\mskip#1} \def\strut{\mathstrut} \def\scr{\mathscr} \def\mit{\mathit}
  \def\shoveleft#1{#1} \def\shoveright#1{#1} \def\hfil{} \def\leftroot#1{} \def\uproot#1{}
  \def\DeclareMathOperator#1#2{\def#1{\operatorname{#2}}} \def\skew#1{}
  \def\ampersand{\&} \def\binampersand{\&} \def\mathdollar{\$} \def\octothorpe{\#}
  \def\overbar{\overline} \def\ring{\mathring} \def\ocirc{\mathring} \def\wideutilde{\utilde}
  \def\Dot{\dot} \def\DDot{\ddot} \def\xspace{} \def\ensuremath#1{\TextOrMath{$#1$}{#1}}
  \def\mathbbm{\mathbb} \def\mathds{\mathbb} \def\hdots{\ldots} \def\nicefrac#1#2{{}^{#1}\!/_{#2}}
  \def\qed{\quad\square} \def\qedhere{} \def\require#1{} \def\vspace#1{} \def\protect{}
  \def\TLenvironment#1#2#3#4#5{\newcommand#1[#3]{#4}\newcommand#2{#5}}
`);

const NEW_ENVIRONMENT = /\\newenvironment\s*\{([^{}]+)\}\s*(?:\[(\d)\])?/;

/** Two more that no macro can spell. An author's environment becomes a pair of commands. */
function respelled(latex) {
  let text = latex
    .replace(/\\unicode\s*\{(\d+)\}/g, "{\\char$1}")
    .replace(/\\unicode\s*\{(?:0?x|U\+)?([\da-f]+)\}/gi, '{\\char"$1}');
  for (let mark = "i"; NEW_ENVIRONMENT.test(text); mark += "i") {
    const [declaration, name, count = 0] = NEW_ENVIRONMENT.exec(text);
    const [begin, end] = [`\\TLbegin${mark} `, `\\TLend${mark} `];
    text = text
      .replace(declaration, `\\TLenvironment${begin}${end}{${count}}`)
      .replaceAll(`\\begin{${name}}`, begin)
      .replaceAll(`\\end{${name}}`, end);
  }
  return text;
}

function typeset([latex, displayMode, symbols], borrowed = {}) {
  const render = (text) =>
    temml.renderToString(respelled(text), {
      displayMode,
      throwOnError: true,
      macros: { ...macros, ...borrowed },
    });
  try {
    const mathml = render(latex);
    if (mathml.includes('class="tml-ref')) return ["", "Write a reference as \\eqref{name}"];
    // Outside an environment, Temml leaves an empty operator for \\ and breaks no line.
    const unbroken = latex.includes("\\\\") && /<mo( linebreak="newline")?><\/mo>/.test(mathml);
    return [unbroken ? render(`\\begin{gathered}${latex}\n\\end{gathered}`) : mathml, ""];
  } catch (error) {
    if (!displayMode && /only in display/.test(error.message)) {
      return typeset([latex, true, symbols], borrowed);
    }
    const lacking = /Unsupported function name: (\\\w+)/.exec(error.message)?.[1];
    if (lacking in symbols && !(lacking in borrowed)) {
      return typeset([latex, displayMode, symbols], { ...borrowed, [lacking]: symbols[lacking] });
    }
    const known = error.name === "ParseError";
    const [cause] = error.message.trim().split(/ at (?:position \d+|end of input):/);
    return ["", known ? cause : "Something in it is unfinished, or nested too deeply"];
  }
}

const formulas = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(formulas.map((formula) => typeset(formula))));
