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

// A table of numbered moves. Many short ones stand in several columns, which are read downwards.
// A column is plain text: with a cell of a grid for each move, a book took four times the memory.
#let moves(words, width) = {
  let (gap, indent) = (1.2 * text.size, text.size * if words.len() < 10 { 1 } else { 1.5 })
  let widest = measure(words.join("\n")).width + indent + 1pt
  let numbers = range(1, words.len() + 1).map(str)
  if widest > width {
    set par(hanging-indent: indent, spacing: 0.55em)
    for (number, move) in numbers.zip(words) { par(box(width: indent, strong(number)) + move) }
  } else {
    let count = if words.len() <= 4 { 1 } else { calc.floor((width + gap) / (widest + gap)) }
    let rows = calc.ceil(words.len() / count)
    let cells = for (numbers, words) in numbers.chunks(rows).zip(words.chunks(rows)) {
      (strong(numbers.join("\n")), words.join("\n"))
    }
    grid(columns: (indent, 1fr) * count, ..cells)
  }
}

#let key-step(key) = if key != none {
  if key.lead != none { block(sticky: true, above: 0.8em, below: 0.55em, emph(key.lead.trim())) }
  for step in key.steps {
    block(spacing: 0.55em, step.text)
    if step.steps != () { block(spacing: 0.55em, inset: (left: 0.6em), steps(step.steps, numbering: "a)")) }
  }
}
