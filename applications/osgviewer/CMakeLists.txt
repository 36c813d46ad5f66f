osg_add_application(osgviewer osgViewer)
target_compile_definitions(osgviewer PRIVATE $<$<TARGET_EXISTS:osgText>:OSG_HAVE_TEXT>)
