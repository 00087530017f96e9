"""The script that Streamlit runs. The pages are one component, which gets all text as data and so shows it as written.

The component sends a request: the place it wants, what is being searched for, and every action that it has not yet
seen confirmed. Reruns may repeat or skip a request, and no action is lost or done twice.
"""

import sys
from pathlib import Path

import streamlit as st

from ui.review import team, views
from ui.review.workspace import Workspace

_PAGE_STYLE = """<style>
    [data-testid=stHeader] { display: none }
    [data-testid=stMainBlockContainer] { padding: 0; max-width: none }
</style>"""
_SCRIPTS = (
    "parts",
    "app",
    "finder",
    "text",
    "terms",
    "work",
    "many",
    "setup",
    "results",
    "search",
    "study",
    "tags",
    "captions",
    "translation",
)


@st.cache_resource
def _assets(scripts: tuple[str, ...]) -> dict[str, str]:
    def read(name: str) -> str:
        return (Path(__file__).with_name("browser") / name).read_text(encoding="utf-8")

    return {"html": read("app.html"), "css": read("app.css"), "js": "\n".join(read(f"{name}.js") for name in scripts)}


def _member(settings: Path) -> str:
    """Give the name of the signed-in reviewer, and show anyone else only the door."""
    if st.user.is_logged_in and (name := team.load(settings).member(st.user)):
        return name
    st.title("Limner")
    if st.user.is_logged_in:
        st.text(f"{st.user.get('email')} is not on this project's list. Ask whoever runs it to add you.")
        st.button("Sign out", on_click=st.logout)
    else:
        st.button("Sign in", on_click=st.login, type="primary")
    st.stop()


st.set_page_config("Limner", layout="wide")
is_studied = sys.argv[-1] == "--gaze"
member = _member(Path(sys.argv[2])) if sys.argv[2 + is_studied :] else None
st.html(_PAGE_STYLE)
request = st.session_state.get("app", {}).get("request") or {}
if member and request.get("signOut"):
    st.logout()
workspace = Workspace(Path(sys.argv[1]), is_shared=bool(member))
data = views.answer(workspace, request, member, st.session_state.setdefault("outcomes", {}))
if is_studied:
    from ui.review import gaze

    data["gaze"] = gaze.keep(workspace, request.get("gaze", []), member)
assets = _assets(_SCRIPTS + ("gaze",) * is_studied)
st.components.v2.component("app", **assets)(data=data, key="app", on_request_change=lambda: None)  # type: ignore[arg-type]
