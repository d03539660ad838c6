// What a booklet and a clipping share: the document, the fonts, scenes and answers.

#let doc = json(bytes(sys.inputs.document))
#let sans = "DejaVu Sans"
#let grey = luma(85)

#let basics(body) = {
  set text(font: ("Libertinus Serif", sans), fallback: false, lang: doc.lang, size: doc.size * 1pt)
  set par(leading: 0.55em, spacing: 0.95em)
  body
}

// A user's words, which may run from right to left.
#let own(words) = text(dir: if words.rtl { rtl } else { ltr }, hyphenate: false, words.text)

// One line, set smaller if it must be.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { body } else { box(scale(room.width / width * 99.9%, reflow: true, box(width: width + 1pt, body))) }
})

// A grey is printed with black ink alone.
#let ink(code) = if code != none {
  let (red, green, blue, _) = rgb(code).components()
  if red == green and green == blue { luma(red) } else { rgb(code) }
}

// The shapes of puzzles/drawing/shapes.py. `u` is the length of their unit.
#let shapes = (
  Box: (u, (x, y, width, height), fill, radius, border, thickness) => place(dx: x * u, dy: y * u, rect(
    width: width * u,
    height: height * u,
    radius: radius * u,
    fill: ink(fill),
    stroke: if border != none { thickness * u + ink(border) },
  )),
  Polygon: (u, points, fill) => place(polygon(fill: ink(fill), ..points.map(((x, y)) => (x * u, y * u)))),
  Stroke: (u, points, colour, width) => place(curve(
    stroke: (paint: ink(colour), thickness: width * u, cap: "round", join: "round"),
    curve.move(points.first().map(each => each * u)),
    ..points.slice(1).map(point => curve.line(point.map(each => each * u))),
  )),
  Label: (u, (x, y), words, size, colour, anchor, bold, _) => {
    let (side, share) = (start: (left, 0), middle: (center, 0.5), end: (right, 1)).at(anchor)
    let weight = if bold { "bold" } else { "regular" }
    // This font is larger than most for its size.
    let label = text(size: 0.94 * size * u, fill: ink(colour), weight: weight, words)
    place(dx: (x - 1000 * share) * u, dy: y * u, block(width: 1000 * u, align(side, label)))
  },
)

#let picture(scene, scale) = box(width: scene.width * scale * 1pt, height: scene.height * scale * 1pt, {
  set text(font: sans, style: "normal", top-edge: "baseline", bottom-edge: "baseline")
  set place(top + left)
  for (kind, ..fields) in scene.shapes { shapes.at(kind)(scale * 1pt, ..fields) }
})

// Numbered steps of reasoning. A trial has its own inside it.
#let steps(told, numbering: "1.") = enum(
  numbering: numbering,
  spacing: 0.65em,
  ..told.map(step => step.text + if step.steps != () { block(above: 0.65em, steps(step.steps, numbering: "a)")) }),
)

// A few moves make a list, and many a paragraph.
#let moves(words, start: 0, end: none) = {
  let numbered = words.enumerate(start: 1).slice(start, end).map(((number, move)) => (strong(str(number)), move))
  if words.len() <= 8 {
    grid(columns: (auto, 1fr), column-gutter: 0.5em, row-gutter: 0.55em, ..numbered.flatten())
  } else {
    numbered.map(((number, move)) => number + sym.space.nobreak + move + ".").join(" ")
  }
}

#let key-step(key) = if key != none {
  block(sticky: true, above: 0.8em, below: 0.55em, emph(key.lead))
  for step in key.steps {
    block(spacing: 0.55em, step.text)
    if step.steps != () { block(spacing: 0.55em, inset: (left: 0.6em), steps(step.steps, numbering: "a)")) }
  }
}
