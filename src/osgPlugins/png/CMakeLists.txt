find_package(PNG REQUIRED)
osg_add_plugin(png PNG::PNG)
