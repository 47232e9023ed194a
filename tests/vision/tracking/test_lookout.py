from tests.vision.drawing import arm, table
from vision.scan import scan
from vision.sighting import Box
from vision.tracking.glance import Glance
from vision.tracking.ground import Ground
from vision.tracking.lookout import Lookout
from vision.tracking.shot import Shot


def test_a_sticker_that_seemed_to_go_is_read_again_after_each_movement_though_nothing_is_new():
    image = table([(30, 250, 380)])
    sticker = next(seen for seen in scan(image) if seen.number == 30)
    glances = [Glance.of(Shot(0.0, image), None)]
    lookout, nothing_new = Lookout(glances[0], sticker, 1.0), Ground(glances[0], 1.0).separate(glances[0])

    def read(*pictures):
        found = []
        for picture in pictures:
            shot = Shot(len(glances) / 10, picture)
            glances.append(Glance.of(shot, glances[-1]))
            found += [seen.number for seen in lookout.search(shot, glances[-1], nothing_new, [])]
        return found

    assert read(image, image) == []
    lookout.recall(0.2, Box.around(sticker.corners))
    assert read(image, image, image) == [30]
    assert read(arm(image, (250, 600), (250, 320)), image, image, image) == [30]
