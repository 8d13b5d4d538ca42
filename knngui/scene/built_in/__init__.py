"""The built-in lesson: one module a chapter. The steps that are not `extra` make one lecture.

A step names only what differs from the defaults. `{id}` in its words is a value from the view, and
tests/ui/lesson/test_claims.py checks that each claim is true. The words must stay true at
every moment of the step's animation, and read well when a count is 1 (test_moments.py).

A step gives an idea in plain words, and then its name in bold. Purple is k-NN at work: the new
point, its neighbours and its risk. Steps that share a picture have equally many lines of words,
so that the picture stays still between them (test_built_in.py).
"""

from knngui.scene.built_in import bayes, choosing_k, curse, data, distance, ends, risk, rule

_CHAPTERS = (rule, distance, risk, choosing_k, bayes, curse, data)
LESSON = (ends.TITLE, *(step for chapter in _CHAPTERS for step in chapter.STEPS), ends.SUMMARY)
