# osgText is optional, and is declared after the plugins.
osg_add_plugin(ive ZLIB::ZLIB osgFX $<TARGET_NAME_IF_EXISTS:osgText> osgSim
               $<TARGET_NAME_IF_EXISTS:osgTerrain>)
target_compile_definitions(osgdb_ive PRIVATE $<$<TARGET_EXISTS:osgText>:OSG_HAVE_TEXT>)
