#import "common.typ": *
#set document(title: words.title + ": " + words.key)
#set page(paper: "a4", margin: (x: 1.8cm, top: 1.3cm, bottom: 1.7cm), footer: running-foot)
#set text(size: 9.5pt, lang: data.lang)
#set par(spacing: 0.62em, leading: 0.5em)

#for (index, paper) in data.papers.enumerate() {
  pagebreak(weak: true)
  current.update(index)
  title(words.key + ": " + if paper.id == "" { words.spare } else { paper.name }, paper)
  par(text(fill: grey, words.rounding))
  for (number, item) in paper.items.enumerate(start: 1) {
    v(0.6em)
    item-heading(number, item)
    if item.legend != () { par(text(fill: grey, rich(item.legend))) }
    for (symbol, working, result) in item.steps {
      par(hanging-indent: 2em)[#rich(symbol) = #rich(working)#text(weight: "bold", rich(result))]
    }
  }
}
