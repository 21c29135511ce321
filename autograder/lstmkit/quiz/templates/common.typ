#let data = json(bytes(sys.inputs.data))
#let words = data.words
#let grey = luma(95)

#let styles = (
  text: part => part,
  italic: part => text(style: "italic", part),
  sub: part => text(size: 0.72em, baseline: 0.25em, part),
  code: part => text(font: "DejaVu Sans Mono", size: 0.8em, part),
)
#let rich(spans) = for (style, part) in spans { styles.at(style)(part) }

// Every page says whose it is, since the leaves come apart. A page style for each student would say it too,
// but Typst could then reuse no layout from one sheet to the next.
#let current = state("paper", 0)
#let running-foot = context {
  let paper = data.papers.at(current.get())
  set text(size: 9pt, fill: grey)
  if paper.id == "" { words.spare } else [#paper.name · #paper.id]
  [#h(1fr) #words.code #paper.code]
}

#let title(name, paper) = block(below: 1em, text(size: 1.6em)[*#name* #h(1fr) #text(size: 0.7em)[#words.code *#paper.code*]])

#let item-heading(number, item) = block(sticky: true, below: 0.7em)[
  #text(weight: "bold", size: 1.1em)[#number. #item.title]
  #h(0.6em) #text(fill: grey, rich((("code", item.id),)))
  #h(1fr) #item.points
]
