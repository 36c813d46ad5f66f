// Tests of several node kits in one scene.
