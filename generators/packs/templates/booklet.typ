// Some pages of a book or a pack: a list of parts, each set by the function of its kind. binding.py joins them.

#import "common.typ": *

#let paper = doc.paper.pairs().map(((name, length)) => (name, length * 1pt)).to-dict()
#let text-width = paper.width - paper.inside - paper.outside
#let text-height = paper.height - paper.top - paper.bottom
#let number-of(place) = doc.first_page + place.page() - 1
#let starts-on-right = calc.odd(doc.first_page)
#let rule(weight) = line(length: 100%, stroke: weight)

// The title on the left page and the chapter on the right, but none above a chapter's own heading.
#let running-head = context {
  let begun = query(heading.where(level: 1)).filter(each => each.location().page() <= here().page())
  if begun == () or begun.last().location().page() < here().page() {
    set text(size: 0.85em, fill: grey)
    // A title that would need a second line is left out, since that line would lie in the margin.
    let fits = measure(text(size: doc.size * 0.64pt + 0.5pt, own(doc.title))).width < text-width
    let chapter = if begun == () { doc.chapter } else { begun.last().body }
    if calc.odd(number-of(here())) { align(right, emph(chapter)) } else if fits { align(left, fitted(own(doc.title))) }
  }
}
#let folio = context align(if calc.even(number-of(here())) { left } else { right }, str(number-of(here())))

// binding.py reads this: the headings, and each part that starts a page, with the number of pages before it.
#context {
  let headings = query(heading).map(each => (each.level, each.body.text, number-of(each.location())))
  let at-top = query(metadata).filter(each => (
    given.parts.at(each.value).first() == "boards" or each.location().position().y < paper.top + 1pt
  ))
  let breaks = at-top.map(each => (each.value, each.location().page() - 1))
  set document(description: json.encode((headings: headings, breaks: breaks)))
}
#set page(
  width: paper.width,
  height: paper.height,
  margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
  binding: if starts-on-right { left } else { right },
  header: running-head,
  header-ascent: if doc.large { 6.5mm } else { 4mm },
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
      block(above: 1.3em, line(length: 22%, stroke: 1.2pt + white))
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
  if lines == () {
    par(strong(own(doc.title)))
    if doc.author.text != "" { par(own(doc.author)) }
  } else {
    par(lines.map(own).join(linebreak()))
  }
  for note in notes { par(note) }
}))

// A link holds the number of its page, which binding.py looks up.
#let contents(title: none, entries: none) = page(header: none, {
  heading(title)
  for (level, title, number) in entries {
    let entry = h((level - 1) * 1.2em) + title + [ ] + box(width: 1fr, repeat(".", gap: 0.35em)) + [ #number]
    block(above: if level == 1 { 1.1em } else { 0.6em }, below: 0pt, if doc.interior { entry } else { link(str(number), entry) })
  }
})

// A pack has no cover, so its title stands above its first chapter.
#let pack-title() = block(below: 2em, width: 100%, align(center, text(size: 2.4em, weight: "bold", fitted(own(doc.title)))))

#let chapter(title: none, level: 1, on_new_page: true) = {
  if on_new_page { pagebreak(weak: true) }
  heading(level: level, title)
}

// So that no answer faces a hint.
#let turn-over() = {
  set page(header: none, footer: none)
  pagebreak(weak: true, to: if starts-on-right { "even" } else { "odd" })
}

#let subheading = chapter.with(level: 2, on_new_page: false)

#let paragraph(lead: none, words: none, note: none) = par(justify: not doc.large, {
  if lead != none { strong(lead) + if note == none [*.* ] else [ (#emph(note)). ] }
  text(hyphenate: not doc.large, words)
})

#let small-print(words: none) = par(text(size: doc.small * 1pt, words))

#let aside(words: none) = par(emph(words))

#let illustration(scenes: none, caption: none) = align(center, block(breakable: false, spacing: 1em, {
  par(scenes.map(picture).join(h(1.4em, weak: true) + sym.zws))
  if caption != none { block(above: 0.5em, text(size: doc.small * 1pt, emph(caption))) }
}))

// A picture with words beside it or under it, whichever is shorter, between a `head` and a `tail`. `words` is
// a function of their width. All stays on one page: if need be, as in large print on small paper, the type shrinks.
#let with-picture(head, scene, words, tail) = context {
  let room = text-width - scene.width * scene.scale * 1pt - 6pt
  let under = block(below: 0.7em, width: 100%, align(center, picture(scene))) + words(text-width)
  let beside = grid(columns: (text-width - room, room), picture(scene), pad(top: 0.5em, words(room)))
  let (height, whole) = (0pt, none)
  for size in range(int(text.size.pt() * 2), 14, step: -1).map(halves => halves * 0.5pt) {
    let layouts = for middle in if room > 12 * size { (under, beside) } else { (under,) } {
      let body = text(size: size, block(below: 0.4em, sticky: true, width: 100%, head) + middle + tail)
      ((measure(body, width: text-width).height, body),)
    }
    (height, whole) = layouts.sorted(key: each => each.first()).first()
    if height < text-height { break }
  }
  block(breakable: height >= text-height, above: 1.3em, width: 100%, whole)
}

#let technique(name: none, note: none, words: none, scene: none, key: none) = with-picture(
  paragraph(lead: name, note: note, words: words),
  scene,
  _ => text(size: doc.small / doc.size * 1em, key-step(key)),
  none,
)

#let reasoning(told: none) = steps(told)

#let solution(lead: none, played: none, scene: none) = with-picture(
  par(lead),
  scene,
  width => text(size: doc.small / doc.size * 1em, context moves(played, width)),
  none,
)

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

#let hint(number: none, words: none) = text(size: doc.small * 1pt, block(breakable: false, spacing: 0.85em, par(
  hanging-indent: 2.4em,
  box(width: 2.4em, strong(str(number))) + words,
)))

#let answer(number: none, name: none, key: none, played: none, scene: none) = {
  set text(size: doc.small * 1pt, hyphenate: false)
  let title = rule(hairline) + block(above: 0.6em, text(size: 1.35em, weight: "bold", str(number)) + h(0.7em) + name)
  with-picture(title, scene, width => context moves(played, width), key-step(key))
}

#let kinds = (
  cover: cover,
  title_page: title-page,
  imprint: imprint,
  contents: contents,
  pack_title: pack-title,
  chapter: chapter,
  turn_over: turn-over,
  subheading: subheading,
  paragraph: paragraph,
  small_print: small-print,
  aside: aside,
  technique: technique,
  illustration: illustration,
  reasoning: reasoning,
  solution: solution,
  boards: boards,
  hint: hint,
  answer: answer,
)
#for (index, (kind, fields)) in given.parts.enumerate() {
  if kind == "boards" { pagebreak(weak: true) }
  if kind in ("boards", "hint", "answer") { metadata(index) }
  kinds.at(kind)(..fields)
}
