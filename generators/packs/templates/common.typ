// What a booklet and a clipping share: the document, the fonts, scenes and answers.

#let given = json(bytes(sys.inputs.document))
// Typst digests all that a function refers to, so the bulk is kept apart.
#let doc = given + (shapes: (), parts: ())
#let sans = "DejaVu Sans"
#let grey = luma(85)
#let least-type = doc.least_type * 1pt
#let hairline = 0.76pt

#let basics(body) = {
  set text(font: ("Libertinus Serif", sans), fallback: false, overhang: false, lang: doc.lang, size: doc.size * 1pt)
  set par(leading: 0.55em, spacing: 0.95em)
  body
}

// A user's words, which may run from right to left. A word that no line could hold may break anywhere.
#let line-width = 1pt * if "paper" in doc { 0.85 * (doc.paper.width - doc.paper.inside - doc.paper.outside) } else { doc.width }
#let own(words) = text(dir: if words.rtl { rtl } else { ltr }, hyphenate: false, {
  show regex("[^\\s\u{200B}]{10,}"): word => context if measure(word).width > line-width { word.text.clusters().join(sym.zws) } else { word }
  words.text
})

// Text that shrinks by up to 30% to stay on one line, and then wraps.
#let fitted(body) = layout(room => {
  let share = calc.clamp(0.99 * room.width / calc.max(1pt, measure(body).width), 0.7, 1)
  text(size: calc.max(least-type, share * text.size), body)
})

// A grey is printed with black ink alone.
#let ink(code) = if code != none {
  let (red, green, blue, _) = rgb(code).components()
  if red == green and green == blue { luma(red) } else { rgb(code) }
}

// The shapes of puzzles/drawing/shapes.py, at a point to their unit.
#let point((x, y)) = (x * 1pt, y * 1pt)
#let painters = (
  Box: ((x, y, width, height), fill, radius, border, thickness) => place(dx: x * 1pt, dy: y * 1pt, rect(
    width: width * 1pt,
    height: height * 1pt,
    radius: radius * 1pt,
    fill: ink(fill),
    stroke: if border != none { thickness * 1pt + ink(border) },
  )),
  Polygon: (points, fill) => place(polygon(fill: ink(fill), ..points.map(point))),
  Stroke: (points, colour, width) => place(curve(
    stroke: (paint: ink(colour), thickness: width * 1pt, cap: "round", join: "round"),
    curve.move(point(points.first())),
    ..points.slice(1).map(point).map(curve.line),
  )),
  Label: ((x, y), words, size, colour, anchor, bold) => {
    let (side, share) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(anchor)
    let weight = if bold { "bold" } else { "regular" }
    let label = text(size: size * 1pt, fill: ink(colour), weight: weight, words)
    place(dx: (x - 1000 * share) * 1pt, dy: y * 1pt, block(width: 1000pt, align(side, label)))
  },
)
#let shapes = given.shapes.map(((kind, ..fields)) => painters.at(kind)(..fields))

#let picture(scene) = {
  let zoom = scene.scale
  set text(font: sans, style: "normal", top-edge: "baseline", bottom-edge: "baseline")
  let drawn = for number in scene.shapes { shapes.at(number) }
  let whole = box(width: scene.width * 1pt, height: scene.height * 1pt, align(top + left, drawn))
  box(width: scene.width * zoom * 1pt, height: scene.height * zoom * 1pt, place(top + left, scale(
    zoom * 100%,
    origin: top + left,
    whole,
  )))
}

// Numbered steps of reasoning. A trial has its own inside it.
#let steps(told, numbering: "1.") = enum(
  numbering: numbering,
  spacing: 0.65em,
  ..told.map(step => step.text + if step.steps != () { block(above: 0.65em, steps(step.steps, numbering: "a)")) }),
)

// A table of numbered moves. A long one is cut into several, which stand side by side.
// A column is plain text: with a cell of a grid for each move, a book took four times the memory.
#let moves((head, rows), width) = {
  set text(top-edge: 0.66em) // A suit's sign comes from another font, and must not make its line taller.
  let table(rows) = {
    let (numbers, ..others) = array.zip(..rows).map(cells => cells.map(cell => if cell == "" { "\u{a0}" } else { cell }).join("\n"))
    grid(
      columns: others.len() + 1,
      inset: (x, y) => (left: if x > 0 { 0.65em } else { 0pt }, y: if head == none { 0pt } else { 0.3em }),
      ..if head != none { (..head.map(emph), grid.hline(stroke: hairline)) },
      align(right, strong(numbers)),
      ..others,
    )
  }
  let (gap, widest) = (1.2 * text.size, measure(table(rows)).width + 1pt)
  if widest > width and head == none {
    set par(hanging-indent: 1.5em, spacing: 0.55em)
    for (number, move) in rows { par(box(width: 1.5em, strong(number)) + move) }
  } else {
    let count = calc.clamp(calc.floor((width + gap) / (widest + gap)), 1, calc.ceil(rows.len() / 4))
    grid(columns: (1fr,) * count, ..rows.chunks(calc.ceil(rows.len() / count)).map(table))
  }
}

#let key-step(key) = if key != none {
  if key.lead != none { block(sticky: true, above: 0.8em, below: 0.55em, emph(key.lead.trim())) }
  for step in key.steps {
    block(spacing: 0.55em, step.text)
    if step.steps != () { block(spacing: 0.55em, inset: (left: 0.6em), steps(step.steps, numbering: "a)")) }
  }
}
