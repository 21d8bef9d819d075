"""The routes that serve the lessons."""


def test_a_step_is_a_position_that_can_be_looked_at(client):
    steps = client.get("/api/lessons/cage", headers={"accept-language": "fr"}).json()
    step = next(step for step in steps if step["id"] == "barred")
    assert step["task"].startswith("Ton adversaire")
    source = {"game": "cage", "position": step["position"], "moves": step["moves"]}
    options = client.post("/api/look", json=source).json()["options"]
    assert step["accepted"] == ["E'"]
    assert set(step["help"]) == {option["move"] for option in options if option["step"]}


def test_a_game_without_a_lesson_is_refused(client):
    response = client.get("/api/lessons/q4")
    assert response.status_code == 422
    assert "name" in response.json()["message"]
    assert client.post("/api/lessons/q4/finished").status_code == 422


def test_a_finished_lesson_is_listed_as_such(client):
    def finished():
        return [each["name"] for each in client.get("/api/lessons").json() if each["finished"]]

    assert finished() == []
    for name in ("qubic-forks", "cage", "cage"):
        assert client.post(f"/api/lessons/{name}/finished").is_success
    assert finished() == ["cage", "qubic-forks"]
    listed = client.get("/api/lessons", headers={"accept-language": "fr"}).json()
    assert (listed[-1]["game"], listed[-1]["title"]) == ("score-four", "La parité")
