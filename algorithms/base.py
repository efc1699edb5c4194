"""What every wrapper inherits."""

from __future__ import annotations

import html
import inspect
import sys
import traceback
from contextlib import nullcontext
from typing import Any, ClassVar

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputDefinition,
)

from .call import Call
from .core.dependencies import explain_import_error, limit_blas_threads, require_packages, warn_if_traversal_is_slow
from .core.errors import Cancelled, UserError
from .core.redaction import Redactor
from .layers import create_redactor, unopened_file
from .parameters import with_mixed_inputs
from .requirements import list_required_packages
from .translation import tr


class Algorithm(QgsProcessingAlgorithm):
    """A wrapper sets the attributes below, and writes `declare` and `execute`. Its folder is its toolbox group."""

    key: ClassVar[str]
    title: ClassVar[str]
    keywords: ClassVar[str]  # comma-separated, for the toolbox search
    manual: ClassVar[str]  # plain paragraphs: what it does, the formula, units and citation
    learns: ClassVar[bool] = False  # needs scikit-learn
    many_small_steps: ClassVar[bool] = False  # gets larger blocks, or its threads would wait for Python's lock

    def declare(self) -> list[Any]:
        """Parameters and number outputs, made with the helpers in `parameters`."""
        raise NotImplementedError

    def check(self, call: Call) -> None:
        """Raises UserError for a mistake in the values alone. The dialog calls it on Run, so it reads no data."""

    def execute(self, call: Call) -> None:
        raise NotImplementedError

    def name(self) -> str:
        return self.key

    def displayName(self) -> str:
        return self.title

    def groupId(self) -> str:
        return self.__module__.split(".")[-2]

    def group(self) -> str:
        return str(sys.modules[self.__module__.rpartition(".")[0]].TITLE)

    def tags(self) -> list[str]:
        return [keyword.strip() for keyword in self.keywords.split(",")]

    def icon(self) -> Any:
        return self.provider().icon() if self.provider() else super().icon()

    def shortHelpString(self) -> str:
        paragraphs = inspect.cleandoc(self.manual).split("\n\n")
        return "\n".join(html.escape(" ".join(paragraph.split()), quote=False) for paragraph in paragraphs)

    def createInstance(self) -> Algorithm:
        return type(self)()

    def initAlgorithm(self, configuration: Any = None) -> None:
        for item in with_mixed_inputs(self.declare()):
            (self.addOutput if isinstance(item, QgsProcessingOutputDefinition) else self.addParameter)(item)

    def checkParameterValues(self, parameters: dict[str, Any], context: Any) -> tuple[bool, str]:
        valid, message = super().checkParameterValues(parameters, context)
        if not valid:
            message = unopened_file(self, parameters, context) or message
            return False, create_redactor(parameters, context).redact_text(message)
        mistake = self.mistake(parameters, context)
        return not mistake, mistake

    def mistake(self, values: dict[str, Any], context: Any) -> str:
        """What `check` refuses or which package is missing, or an empty string."""
        try:
            self._validate_call(Call(self, values, context, QgsProcessingFeedback()))
        except UserError as error:
            return create_redactor(values, context).redact_text(str(error))
        return ""

    def processAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> dict[str, Any]:
        redactor = Redactor()
        try:
            call = Call(self, parameters, context, feedback)
            redactor = call.redactor
            self._validate_call(call)  # a model does not check its steps
            with call.job, limit_blas_threads() if self.learns else nullcontext():
                if self.learns:
                    warn_if_traversal_is_slow(call.job.warn)
                self.execute(call)
        except Cancelled:
            raise QgsProcessingException(tr("Cancelled. Nothing was written.")) from None
        except (UserError, OSError) as error:
            raise QgsProcessingException(redactor.redact_text(str(error))) from None
        except Exception as error:
            if isinstance(error, ImportError) and (advice := explain_import_error(error)):
                raise QgsProcessingException(advice) from None
            # QGIS logs the traceback of any other exception, with the messages of its causes.
            details = traceback.format_exc()
            if (redacted_details := redactor.redact_text(details)) != details:
                raise QgsProcessingException(redacted_details) from None
            raise
        call.style_outputs()
        return call.results

    def _validate_call(self, call: Call) -> None:
        self.check(call)
        require_packages(list_required_packages(call))
