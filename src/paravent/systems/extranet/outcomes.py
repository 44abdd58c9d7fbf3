"""The rolls that are events. A LARP's lines are otherwise read as they are."""

from paravent.story.outcomes import Highlight, Outcomes

_SUCCESS, _FAILURE = "extranet.level.critical_success", "extranet.level.critical_failure"

OUTCOMES = Outcomes(highlights={_SUCCESS: Highlight(_SUCCESS), _FAILURE: Highlight(_FAILURE, lucky=False)})
