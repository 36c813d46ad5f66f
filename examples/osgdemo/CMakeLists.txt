osg_add_example(osgdemo osgViewer)
