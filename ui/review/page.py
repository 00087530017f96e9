"""The script that Streamlit runs. The desk is one component, which gets all text as data and so shows it as written.

The component sends a request: the work it wants, what is being searched for, and every action that it has not yet
seen confirmed. Reruns may repeat or skip a request, and no action is lost or done twice.
"""

import sys
from pathlib import Path

import streamlit as st

from typed_metadata import LimnerError, Project
from ui.review import actions, view

_PAGE_STYLE = """<style>
    [data-testid=stHeader] { display: none }
    [data-testid=stMainBlockContainer] { padding: 0; max-width: none }
</style>"""


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


st.set_page_config("Limner", layout="wide")
st.html(_PAGE_STYLE)
desk = st.components.v2.component("desk", html=_asset("desk.html"), css=_asset("desk.css"), js=_asset("desk.js"))
request = st.session_state.get("desk", {}).get("request") or {}
outcomes = st.session_state.setdefault("outcomes", {})
try:
    with Project(sys.argv[1]) as project:
        for action in request.get("actions", []):
            if action["token"] not in outcomes:
                outcomes[action["token"]] = actions.perform(project, action)
        data = view.desk(project, request, st.query_params.get("work"))
except LimnerError as error:
    st.text(str(error))
else:
    data["outcomes"] = {action["token"]: outcomes[action["token"]] for action in request.get("actions", [])}
    desk(data=data, key="desk", on_request_change=lambda: None)
    st.query_params["work"] = data["work"]["key"]
