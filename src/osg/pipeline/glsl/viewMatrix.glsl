// Of the camera that is drawing. osg_ViewMatrix, as in stock, stays the view's own under a Camera node.
#pragma position SOURCE
#pragma output mat4 viewMatrix
#pragma output mat4 viewMatrixInverse
#pragma code any vars
uniform mat4 osg_ff_ViewMatrix;
uniform mat4 osg_ff_ViewMatrixInverse;
#pragma code any main
viewMatrix = osg_ff_ViewMatrix;
viewMatrixInverse = osg_ff_ViewMatrixInverse;
