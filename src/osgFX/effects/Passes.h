// What the passes of the library's own effects are made from.
#pragma once

#include <osg/ShaderAttribute>
#include <osg/StateSet>
#include <osgFX/Effect>

namespace osgFX
{
constexpr unsigned forcedOn = osg::StateAttribute::OVERRIDE | osg::StateAttribute::ON;
constexpr unsigned forcedOff = osg::StateAttribute::OVERRIDE | osg::StateAttribute::OFF;
constexpr int unitCount = 8;

using PassList = std::vector<osg::ref_ptr<osg::StateSet>>;

/// A technique whose passes are known when it is made.
class ListedTechnique : public Technique
{
public:
    ListedTechnique(const char* name, const char* description, PassList passes)
        : _name(name), _description(description), _list(std::move(passes))
    {}

    META_Technique(_name, _description) bool canDrawUnvalidated() const override { return true; }
    void traverse(osg::NodeVisitor& nv, Effect* fx) override;

protected:
    void define_passes() override;

private:
    const char* _name;
    const char* _description;
    PassList _list;
};

/// One that shows nothing without its shader modes, which the native pipeline ignores.
class ShadingTechnique : public ListedTechnique
{
public:
    using ListedTechnique::ListedTechnique;
    bool validate(osg::State& state) const override;
};

struct ModeRecipe
{
    /// The stem of a file in glsl/.
    std::string file;
    /// What stands for each `@` in the file.
    int index = 0;
    /// Modes of one slot replace each other, so the outermost effect wins. The default is the file's name.
    std::string slot = {};
    /// Added to the file's position.
    float delay = 0;
};

/// Effects share the mode of a recipe, and so their programs.
osg::ShaderAttribute& forceMode(osg::StateSet& pass, const ModeRecipe& recipe);

/// Puts the composed shaders in place of any Program that is not PROTECTED.
void forceComposedShaders(osg::StateSet& pass);

/// Moves filled polygons away from the eye, so that their edges can be drawn over them.
void forceBehindLines(osg::StateSet& pass);

void forceUnitOff(osg::StateSet& pass, int unit);

/// The unit's texture no longer changes the colour, but modes can still read its texel.
void forceUnitAside(osg::StateSet& pass, int unit);

/// Makes the unit sample its 2D texture for the effect's modes alone.
void forceUnitAsMap(osg::StateSet& pass, int unit);

/// These return false, after one warning, if OpenGL has no such light or unit.
bool checkLight(const Effect& effect, int number);
bool checkUnit(const Effect& effect, int unit);
} // namespace osgFX
