// A book or a pack: a list of parts, each set by the function of its kind. booklet.py makes the list.

#import "common.typ": *

#let paper = doc.paper.pairs().map(((name, length)) => (name, length * 1pt)).to-dict()
#let first-part = given.parts.first().last()
#let rule(weight) = line(length: 100%, stroke: weight)

// The title on the left page and the chapter on the right, but none above a chapter's own heading.
#let running-head = context {
  let (page, chapters) = (here().page(), query(heading.where(level: 1)))
  let begun = chapters.filter(each => each.location().page() <= page)
  if begun != () and begun.last().location().page() < page {
    set text(size: 0.85em, fill: grey)
    if calc.even(page) { align(left, fitted(own(doc.title))) } else { align(right, emph(begun.last().body)) }
  }
}
#let folio = context align(if calc.even(here().page()) { left } else { right }, counter(page).display())

#set document(title: doc.title.text, author: if doc.author.text == "" { () } else { doc.author.text }, date: none)
#set page(
  width: paper.width,
  height: paper.height,
  margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
  header: running-head,
  footer: folio,
)
#show: basics
#show heading.where(level: 1): it => block(above: 0pt, below: 0.8em, width: 100%, {
  text(size: doc.size * 2pt, fitted(it.body))
  block(above: 0.45em, rule(1.2pt))
})
#show heading.where(level: 2): set text(size: doc.size * 1.3pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.7em)

#let rank(filled) = box(stack(dir: ltr, spacing: 0.18em, ..range(5).map(place => circle(
  radius: 0.22em,
  stroke: 0.5pt,
  fill: if place < filled { black },
))))

#let cover(subtitle: none, games: none, cards: none) = page(header: none, footer: none, margin: 0.07 * paper.width, {
  let width = 0.86 * paper.width
  set text(size: width / 26)
  set align(center)
  let fan = for (index, card) in cards.enumerate() {
    let (face, side) = (picture(card, 0.185 * width / card.width / 1pt), index - (cards.len() - 1) / 2)
    place(center + top, dx: side * 0.162 * width, dy: side * side * 0.016 * width, rotate(side * 10deg, face))
  }
  block(width: 100%, height: 100%, stroke: 2pt, inset: 4pt, grid(
    columns: 100%,
    rows: (42%, 1fr, auto),
    grid.cell(fill: ink(doc.accent), inset: 7% * width, align: center + horizon, {
      set text(fill: white)
      let size = calc.min(3em, 15em / calc.sqrt(doc.title.text.clusters().len() + 1))
      layout(room => {
        let title(words) = text(size: size, weight: "bold", own((text: words, rtl: doc.title.rtl)))
        let widest = calc.max(1pt, ..doc.title.text.split(" ").map(word => measure(title(word)).width))
        let shrink = calc.min(1, room.width / widest)
        par(leading: 0.9em, text(size: shrink * 1em, title(doc.title.text)))
      })
      block(above: 1.3em, line(length: 22%, stroke: 1pt + white))
      block(above: 1.2em, fitted(text(size: 1.15em, style: "italic", subtitle)))
    }),
    grid.cell(align: center + horizon, block(width: 100%, height: 0.3 * width, fan)),
    grid.cell(inset: (x: 7% * width, bottom: 2.4em), {
      if doc.author.text != "" { block(below: 1.4em, fitted(text(size: 1.5em, own(doc.author)))) }
      fitted(text(size: 0.72em, tracking: 0.1em, upper(games.join("  ·  "))))
    }),
  ))
})

#let imprint(texts: none) = page(header: none, footer: none, align(bottom, {
  set text(size: doc.small * 1pt)
  align(left, strong(own(doc.title)))
  if doc.author.text != "" { align(left, own(doc.author)) }
  for each in texts { par(each) }
}))

#let contents(title: none) = {
  heading(title, outlined: false)
  show outline.entry.where(level: 1): set block(above: 1.1em)
  set outline.entry(fill: repeat(".", gap: 0.35em))
  outline(title: none, depth: 2)
}

// A pack has no cover, so its title stands above its first chapter.
#let chapter(title: none) = {
  pagebreak(weak: true)
  if (title: title) == first-part {
    block(below: 2em, width: 100%, align(center, text(size: 2.4em, weight: "bold", own(doc.title))))
  }
  heading(title)
}

// So that no answer faces a hint.
#let turn-over() = {
  set page(header: none, footer: none)
  pagebreak(weak: true, to: "even")
}

#let subheading(title: none) = heading(level: 2, title)

#let paragraph(lead: none, words: none, note: none) = par(justify: not doc.large, {
  if lead != none { strong(lead) + if note == none [*.* ] else [ (#emph(note)). ] }
  text(hyphenate: not doc.large, words)
})

#let small-print(words: none) = par(text(size: doc.small * 1pt, words))

#let illustration(scene: none, scale: none, caption: none) = align(center, block(breakable: false, spacing: 1em, {
  picture(scene, scale)
  if caption != none { block(above: 0.5em, text(size: doc.small * 1pt, emph(caption))) }
}))

#let reasoning(told: none) = steps(told)

#let solution(lead: none, words: none) = block(sticky: true, lead) + block(sticky: true, moves(words))

#let board(number: none, name: none, task: none, grade: none, scene: none, scale: none) = {
  let edge = doc.frame * scale * 1pt
  block(width: scene.width * scale * 1pt, breakable: false, stack(
    block(height: paper.caption, inset: (x: edge, bottom: 0.3em), align(bottom, grid(
      columns: (auto, 1fr),
      column-gutter: 0.5em,
      align: left + bottom,
      text(size: 2.3em, weight: "bold", str(number)),
      stack(spacing: 0.32em, fitted(strong(name)), fitted(text(size: 0.85em, rank(grade) + h(0.5em) + task))),
    ))),
    picture(scene, scale),
  ))
}

// A page of puzzles, as pagination.py has planned it. The first of a section has its heading.
#let boards(title: none, words: none, rows: none) = {
  pagebreak(weak: true)
  if title != none { block(height: paper.opening, below: 0pt, heading(title) + emph(words)) }
  for row in rows {
    v(1fr)
    block(spacing: 0pt, grid(columns: (1fr,) * row.len(), align: center + top, ..row.map(each => board(..each))))
  }
  v(1.3fr)
}

#let hints(entries: none) = text(size: doc.small * 1pt, grid(
  columns: (auto, 1fr),
  column-gutter: 0.8em,
  row-gutter: 0.85em,
  ..entries.map(((number, words)) => (align(right, strong(str(number))), block(breakable: false, words))).flatten(),
))

// The moves stand beside the diagram as far as they fit, and run on under it.
#let answer(number: none, name: none, key: none, words: none, scene: none, scale: none) = context {
  set text(size: doc.small * 1pt, hyphenate: false)
  let title = block(below: 0.4em, {
    rule(0.4pt)
    block(above: 0.6em, text(size: 1.35em, weight: "bold", str(number)) + h(0.7em) + name)
  })
  let diagram = picture(scene, scale)
  let room = paper.width - paper.inside - paper.outside - (scene.width * scale + 6) * 1pt
  let height(count) = measure(text(size: doc.small * 1pt, moves(words, end: count)), width: room).height
  let fits(count) = room > 12pt * doc.small and height(count) <= (scene.height * scale + doc.small) * 1pt
  let beside = 0
  for step in (32, 16, 8, 4, 2, 1) {
    if beside + step <= words.len() and fits(beside + step) { beside += step }
  }
  block(breakable: false, above: 1.3em, below: 0.55em, width: 100%, title + if beside == 0 {
    align(center, diagram)
  } else {
    let listed = pad(top: 0.5 * doc.frame * scale * 1pt, moves(words, end: beside))
    grid(columns: (auto, room), column-gutter: 6pt, diagram, listed)
  })
  if beside != words.len() { block(above: 0.55em, moves(words, start: beside)) }
  key-step(key)
}

#let kinds = (
  cover: cover,
  imprint: imprint,
  contents: contents,
  chapter: chapter,
  turn_over: turn-over,
  subheading: subheading,
  paragraph: paragraph,
  small_print: small-print,
  illustration: illustration,
  reasoning: reasoning,
  solution: solution,
  boards: boards,
  hints: hints,
  answer: answer,
)
#for (kind, fields) in given.parts { kinds.at(kind)(..fields) }
