// A book or a pack: a list of parts, each set by the function of its kind. booklet.py makes the list.

#import "common.typ": *

#let paper = doc.paper.pairs().map(((name, length)) => (name, length * 1pt)).to-dict()
#let text-width = paper.width - paper.inside - paper.outside
#let text-height = paper.height - paper.top - paper.bottom
#let first-part = given.parts.first().last()
#let rule(weight) = line(length: 100%, stroke: weight)

// The title on the left page and the chapter on the right, but none above a chapter's own heading.
#let running-head = context {
  let (page, chapters) = (here().page(), query(heading.where(level: 1)))
  let begun = chapters.filter(each => each.location().page() <= page)
  if begun != () and begun.last().location().page() < page {
    set text(size: 0.85em, fill: grey)
    // A title that would need a second line is left out, since that line would lie in the margin.
    let fits = measure(text(size: doc.size * 0.64pt + 0.5pt, own(doc.title))).width < text-width
    if calc.odd(page) { align(right, emph(begun.last().body)) } else if fits { align(left, fitted(own(doc.title))) }
  }
}
#let folio = context align(if calc.even(here().page()) { left } else { right }, counter(page).display())

#set document(date: none)
#set document(title: doc.title.text, author: if doc.author.text == "" { () } else { doc.author.text }) if not doc.interior
#set heading(bookmarked: false) if doc.interior
#set page(
  width: paper.width,
  height: paper.height,
  margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
  header: running-head,
  header-ascent: 4mm,
  footer: folio,
  footer-descent: 2.5mm,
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
  stroke: hairline,
  fill: if place < filled { black },
))))

#let cover(subtitle: none, games: none, cards: none) = page(header: none, footer: none, margin: (inside: paper.inside, outside: paper.outside, y: paper.outside), {
  let width = text-width
  set text(size: width / 26)
  set align(center)
  let fan = for (index, card) in cards.enumerate() {
    let (face, side) = (picture(card), index - (cards.len() - 1) / 2)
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
        let shrink = calc.clamp(room.width / widest, 0.5, 1)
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

#let title-page(subtitle: none) = page(header: none, footer: none, align(center, {
  v(1fr)
  text(size: 2.4em, weight: "bold", fitted(own(doc.title)))
  block(above: 1.6em, emph(subtitle))
  if doc.author.text != "" { block(above: 4em, text(size: 1.3em, own(doc.author))) }
  v(2fr)
}))

// The publisher's `lines` stand as they were typed. Without them the page gives the title and the author.
#let imprint(lines: none, notes: none) = page(header: none, footer: none, align(bottom + left, {
  set text(size: doc.small * 1pt)
  if lines == none {
    par(strong(own(doc.title)))
    if doc.author.text != "" { par(own(doc.author)) }
  } else {
    par(lines.map(own).join(linebreak()))
  }
  for note in notes { par(note) }
}))

#let contents(title: none) = {
  heading(title, outlined: false)
  show outline.entry.where(level: 1): set block(above: 1.1em)
  set outline.entry(fill: repeat(".", gap: 0.35em))
  show outline.entry: it => if doc.interior { it.indented(none, it.inner()) } else { it } // with no link
  outline(title: none, depth: 2)
}

// A pack has no cover, so its title stands above its first chapter.
#let chapter(title: none) = {
  pagebreak(weak: true)
  if (title: title) == first-part {
    block(below: 2em, width: 100%, align(center, text(size: 2.4em, weight: "bold", fitted(own(doc.title)))))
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

#let illustration(scene: none, caption: none) = align(center, block(breakable: false, spacing: 1em, {
  picture(scene)
  if caption != none { block(above: 0.5em, text(size: doc.small * 1pt, emph(caption))) }
}))

#let reasoning(told: none) = steps(told)

#let solution(lead: none, words: none) = block(sticky: true, lead) + context moves(words, text-width)

#let caption(number: none, name: none, task: none, grade: none, scene: none) = block(
  width: scene.width * scene.scale * 1pt,
  inset: (x: doc.frame * scene.scale * 1pt, bottom: 0.3em),
  grid(
    columns: (auto, 1fr),
    column-gutter: 0.5em,
    align: left + bottom,
    text(size: 2.3em, weight: "bold", str(number)),
    stack(spacing: 0.32em, fitted(strong(name)), text(size: 0.85em, fitted({
      set par(leading: 0.35em)
      rank(grade) + h(0.5em) + task
    }))),
  ),
)

// A page of puzzles, as pagination.py has planned it. The first of a section has its heading.
#let boards(title: none, words: none, rows: none) = {
  pagebreak(weak: true)
  if title != none { block(height: paper.opening, below: 0pt, heading(title) + emph(words)) }
  for row in rows {
    v(1fr)
    block(spacing: 0pt, breakable: false, grid(
      columns: (1fr,) * row.len(),
      ..row.map(board => align(center + bottom, caption(..board))),
      ..row.map(board => align(center + top, picture(board.scene))),
    ))
  }
  v(1.3fr)
}

#let hints(entries: none) = text(size: doc.small * 1pt, grid(
  columns: (auto, 1fr),
  column-gutter: 0.8em,
  row-gutter: 0.85em,
  ..entries.map(((number, words)) => (align(right, strong(str(number))), block(breakable: false, words))).flatten(),
))

// The moves stand beside the diagram or under it, whichever is shorter. Only an answer that is taller than a
// page is broken, as one in large print may be, and it starts on a page of its own.
#let answer(number: none, name: none, key: none, words: none, scene: none) = {
  set text(size: doc.small * 1pt, hyphenate: false)
  let (size, diagram, tall) = (doc.small * 1pt, picture(scene), scene.height * scene.scale * 1pt)
  let room = text-width - scene.width * scene.scale * 1pt - 6pt
  let title = block(below: 0.4em, sticky: true, breakable: false, {
    rule(hairline)
    block(above: 0.6em, text(size: 1.35em, weight: "bold", str(number)) + h(0.7em) + name)
  })
  // Typst keeps all that it has measured, so the diagram's height is worked out instead.
  context {
    let height(body, width) = measure(body, width: width).height
    let under = tall + height(moves(words, text-width), text-width)
    let beside = if room > 12 * size { calc.max(tall, height(moves(words, room), room)) } else { under }
    let too-tall = calc.min(under, beside) + height(key-step(key), text-width) + 4 * size > text-height
    if too-tall { colbreak(weak: true) }
    block(breakable: too-tall, above: 1.3em, width: 100%, {
      title
      if beside < under {
        grid(columns: (text-width - room, room), diagram, pad(top: 0.4em, moves(words, room)))
      } else {
        block(below: 0.4em, width: 100%, align(center, diagram))
        moves(words, text-width)
      }
      key-step(key)
    })
  }
}

#let kinds = (
  cover: cover,
  title_page: title-page,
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
