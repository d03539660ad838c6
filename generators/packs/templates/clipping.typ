// One puzzle or one answer, as wide as a column and as tall as it needs.

#import "common.typ": *

#set document(title: doc.caption.text, date: none)
#set page(width: doc.width * 1pt, height: auto, margin: doc.margin * 1pt, fill: white)
#show: basics

#if doc.caption.text != "" {
  block(below: 0.5em, width: 100%, align(if doc.caption.rtl { right } else { left }, {
    text(size: 1.4em, weight: "bold", own(doc.caption))
  }))
}
#block(below: 0.4em, doc.task)
#block(above: 0pt, picture(doc.scene, (doc.width - 2 * doc.margin) / doc.scene.width))
#key-step(doc.key)
#if doc.moves != () { moves(doc.moves) }
#for note in doc.notes { block(above: 0.6em, text(size: 0.8em, note)) }
