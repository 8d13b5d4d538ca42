"""What must hold in a window after anything that a user does."""

import copy
from collections import deque
from collections.abc import Iterator

from knngui.files.opening import open_file
from knngui.files.scenes import fingerprint, read_scene, write_scene
from knngui.scene.base import put, same_work
from knngui.scene.new_window import for_a_new_window
from knngui.scene.scene import Scene, finished
from knngui.scene.unused import without_unused_data
from knngui.ui.jobs.runner import Runner
from knngui.ui.jobs.same import same
from knngui.ui.jobs.slot import Answer
from knngui.ui.lesson.stage import as_written
from knngui.ui.panels.views import timeline_of, view_for
from knngui.ui.plot.page import Page


def as_saved(scene, like):
    """The scene as a save writes it, if unused data are kept or left out as in the scene `like`."""
    kept = scene if like.keeps_unused else without_unused_data(scene)
    return kept.but(keeps_unused=like.keeps_unused)


class AtOnce(Runner):
    """Does each job to its end on the spot. It knows nothing of the window's own results."""

    def __init__(self):
        super().__init__()
        self._last = {}

    def ask(self, name, request, pace=None):
        if name not in self._last or not same(self._last[name][0], request):
            job, arguments = request
            value = job(*arguments)
            if isinstance(value, Iterator):
                value = next(iter(deque(value, maxlen=1)), None)
            self._last[name] = request, value
        return Answer(self._last[name][1], fresh=True, final=True)


class Invariants:
    """`done` counts the checks that had something to compare."""

    def __init__(self, window, scratch, done):
        self._window, self._scratch, self._done = window, scratch, done
        self._runner, self._written, self._on_disk = AtOnce(), None, (None, None)

    def check(self):
        self._a_save_holds_what_is_on_screen()
        self._undo_then_redo_is_exact()
        self._the_unsaved_mark_is_true()
        if self._window.page_widget.at_rest:
            self.the_page_is_a_fresh_one()

    def _a_save_holds_what_is_on_screen(self):
        window = self._window
        work, shown, player = window.documents.work, window.store.scene, window.player
        if not (self._written and same_work(work, self._written)):
            write_scene(self._scratch, work)
            assert read_scene(self._scratch) == work
            self._written = work
            self._done["saves checked"] += 1
        if not window.store.visiting:
            assert work.but(lesson=()) == shown.but(lesson=())
            assert window.gestures.dragging or finished(shown) == shown
        elif not (player.built_in or player.practising):
            step = work.lesson[player.index]
            held, shown = as_written(step, step.changed or step.scene), as_written(step, shown)
            if step.play and (timeline := timeline_of(step.scene)):
                held, shown = (put(s, timeline.path, timeline.values[0]) for s in (held, shown))
            assert same_work(held, shown)

    def _undo_then_redo_is_exact(self):
        """On a copy of the history, since the real undo would end a drag or an animation."""
        history = copy.copy(self._window.store._shown)
        history._done, history._undone = copy.copy(history._done), copy.copy(history._undone)
        if history.undo_text:
            before = history.now
            history.undo()
            history.redo()
            assert history.now.document is before.document
            assert same_work(history.now.scene, before.scene)
            assert history.now.scene == before.scene or history.now.scene.view != before.scene.view
            self._done["undos checked"] += 1

    def _the_unsaved_mark_is_true(self):
        window = self._window
        work, document, path = window.documents.work, window.store.document, window.documents.path
        if path:
            if self._on_disk[0] != (found := fingerprint(path)):
                self._on_disk = found, read_scene(path)
            kept = self._on_disk[1]
            if document.saved and same_work(as_saved(document.saved, like=kept), kept):
                kept = document.saved  # The user may have chosen to leave unused data out.
            safe = same_work(work, kept)
        elif document.origin:
            if work.data.own and work.data.own.name == document.origin.name:
                return  # A table says nothing of the other settings.
            if self._on_disk[0] != document.origin:
                self._on_disk = document.origin, open_file(document.origin).scene
            if work.playground.points == self._on_disk[1].playground.points:
                return  # A table says nothing of the other settings.
            safe = False
        else:
            safe = same_work(work, for_a_new_window(Scene()))
        # Work whose file has been written over stays marked, even if it comes to equal that file.
        assert window.isWindowModified() == (not safe or document.saved is None)

    def the_page_is_a_fresh_one(self):
        shown, scene = self._window.page_widget.page, self._window.store.scene
        view = view_for(scene.view)
        looks = shown.width, shown.height, shown.ratio, shown.theme
        fresh = Page(*looks, self._runner, shown.hidden_layers, shown.hover, view.contents.plots)
        fresh.layout = shown.layout
        view.draw(scene, fresh)
        said, true = ((page.figures, page.sentence) for page in (shown, fresh))
        assert said == true, f"{scene.view} says {said}, but afresh {true}"
        for plot, wanted in zip(shown.plots, fresh.plots, strict=True):
            assert same(plot.marks, wanted.marks), f"{scene.view}: {plot.name} is stale"
        self._done["pages checked"] += 1
