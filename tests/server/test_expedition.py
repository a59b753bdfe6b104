"""An expedition through the OpenSSH client."""


def test_play_drop_the_line_resume_and_reach_the_scores(host):
    first = host.lobby("Eli")
    first.type("e").expect("Choose the first of two heroes")
    first.type("ad").expect("Press o to open the first door")
    first.type("o").expect("Space ends phase")
    first.type(" ").expect("Enter skips")
    first.type("\r").expect("Space ends phase")
    stores = first.expect(r"Food \d+  Industry \d+")[0]
    first.process.kill()
    host.logs("Eli saved at turn 1")

    again = host.lobby("Eli")
    again.expect("Expedition. Go on with your game")
    again.type("e").expect("Welcome back")
    again.expect(rf"(?s){stores}.*Brannoch.*spider")
    again.abandon()
    again.scores("Expedition")
    again.expect(r"Eli .*Gave up on floor 1")
