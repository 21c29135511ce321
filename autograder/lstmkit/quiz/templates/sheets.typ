#import "common.typ": *
#set document(title: words.title)
#set page(paper: "a4", margin: (x: 1.8cm, top: 1.5cm, bottom: 2cm), footer: running-foot)
#set text(size: 10.5pt, lang: data.lang)
#set par(spacing: 0.8em, leading: 0.55em)

#let answer-box(width) = rect(width: width, height: 0.85cm, stroke: 0.8pt)
#let filled-in(value) = if value == "" { box(width: 100%, height: 1.3em, stroke: (bottom: 0.5pt)) } else {
  text(weight: "bold", value)
}

#let given(part) = if "text" in part { par(rich(part.text)) } else {
  align(center, table(
    columns: part.table.first().len(),
    inset: (x: 9pt, y: 4.5pt),
    stroke: (_, row) => if row == 0 { (bottom: 0.5pt) },
    ..part.table.join().map(rich),
  ))
}

#let prompted(asked) = grid(
  columns: (1fr, 2.5cm),
  column-gutter: 0.4cm,
  align: horizon,
  {
    rich(asked.prompt)
    if asked.choices != () {
      block(above: 0.7em, grid(
        columns: (1fr,) * asked.columns,
        gutter: 0.55em,
        align: top,
        ..asked.choices.enumerate(start: 1).map(((number, choice)) => grid(
          columns: 2,
          column-gutter: 0.3em,
          [(#number)], rich(choice),
        )),
      ))
    }
  },
  stack(spacing: 2pt, text(size: 7.5pt, fill: grey, asked.id), answer-box(100%)),
)

#let question(number, item) = block(breakable: false, above: 1.5em, {
  item-heading(number, item)
  item.wording.map(given).join()
  if item.symbols != () {
    grid(
      columns: (1fr,) * item.columns,
      gutter: 0.25cm,
      ..item.symbols.map(symbol => stack(spacing: 5pt, rich(symbol), answer-box(100%))),
    )
  }
  for asked in item.prompts { block(above: if asked.choices == () { 0.4em } else { 1.2em }, prompted(asked)) }
  if item.room > 0 {
    rect(width: 100%, height: item.room * 1cm, stroke: 0.4pt + luma(170), text(size: 8pt, fill: grey, words.room))
  }
})

#for (index, paper) in data.papers.enumerate() {
  current.update(index)
  title(words.title, paper)
  grid(
    columns: (auto, 1.6fr, auto, 1fr),
    column-gutter: 0.7em,
    align: bottom,
    [#words.name:], filled-in(paper.name), [#words.number:], filled-in(paper.id),
  )
  par(text(size: 9.5pt, words.rules))
  for (number, item) in paper.items.enumerate(start: 1) { question(number, item) }
  // So that two students never share a leaf.
  pagebreak(weak: true, to: "odd")
}
