"""Sending queries through astroquery: one at a time, uncached, with back-off."""

import re
from collections.abc import Callable

import requests

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.retries import RETRIES, TransientError, is_transient, retrying
from skyfacts.evidence.horizons.query import API_VERSION, CHIRON_ID, Query


class Client:
    def __init__(self, server: str | None, tell: Callable[[str], object] = print) -> None:
        from astroquery.jplhorizons import Conf, conf  # slow to import, and `compare` has no use for it

        # Until it is told that the setting is free text, astroquery refuses any address but JPL's.
        Conf.horizons_server.cfgtype = "string"
        self.server: str = server or conf.horizons_server
        self._tell = tell
        self._versions_seen = {API_VERSION}

    def longitudes(self, query: Query) -> list[float]:
        return retrying(lambda: query.longitudes_in(self._reply(query)), RETRIES, self._tell)()

    def _reply(self, query: Query) -> str:
        from astroquery.jplhorizons import Horizons, conf

        id_type = "smallbody" if query.target == CHIRON_ID else None
        request = Horizons(id=str(query.target), id_type=id_type, location="500@399", epochs=query.epochs)
        try:
            with conf.set_temp("horizons_server", self.server):
                # astroquery's cache would keep an error that arrives as HTTP 200.
                response = request.ephemerides_async(
                    quantities="31",
                    extra_precision=True,
                    cache=False,
                    optional_settings={"TIME_TYPE": query.time_scale},
                )
        except ValueError as error:
            raise SkyfactsError(f"{self.server} is not a server's address") from error
        except requests.RequestException as error:
            raise TransientError(f"cannot reach {self.server} ({type(error).__name__})") from error
        if not response.ok:
            failure = TransientError if is_transient(response.status_code) else SkyfactsError
            raise failure(f"{self.server} answered HTTP {response.status_code}")
        self._warn_of_version(response.text)
        return str(response.text)

    def _warn_of_version(self, reply: str) -> None:
        """Warn once of an API version that is not ours. It is no error, as the rows are held to what was asked."""
        stated = re.search(r"^API VERSION: *(?P<version>\S{1,20})", reply, re.MULTILINE)
        version = stated["version"] if stated else "unstated"
        if version not in self._versions_seen:
            self._versions_seen.add(version)
            self._tell(
                f"Warning: the API version of {self.server} is {version}, and skyfacts reads {API_VERSION}. "
                "Check that the columns still mean the same."
            )
