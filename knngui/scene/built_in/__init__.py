"""The built-in lesson: one module a chapter, each of which can be taught alone.

A step names only what differs from the defaults. `{id}` in its words is a live figure, and
tests/ui/lesson/test_claims.py holds each step to what it claims. The words must stay true at
every moment of the step's animation, and read well when a count is 1 (test_moments.py).
"""

from knngui.scene.built_in import bayes, choosing_k, curse, distance, ends, real_data, risk, rule

_CHAPTERS = (rule, choosing_k, distance, risk, bayes, curse, real_data)
LESSON = (ends.TITLE, *(step for chapter in _CHAPTERS for step in chapter.STEPS), ends.SUMMARY)
