// The pieces of work that an IncrementalCompileOperation schedules.

#include <osgUtil/IncrementalCompileOperation>

#include <mutex>

namespace osgUtil
{
namespace
{

using Ico = IncrementalCompileOperation;

template<class T> double secondsToCompile(const T* object, osg::RenderInfo& info)
{
    const osg::GraphicsCostEstimator* estimator = info.getState()->getGraphicsCostEstimator();
    return estimator && object ? estimator->estimateCompileCost(object).first : 0.0;
}

void drawWithTexture(const osg::Geometry& geometry, osg::Texture* texture, osg::RenderInfo& info)
{
    osg::State& state = *info.getState();
    const osg::ref_ptr<osg::StateSet> textured = new osg::StateSet;
    textured->setTextureAttributeAndModes(0, texture);

    if (geometry.getStateSet()) state.pushStateSet(geometry.getStateSet());
    state.apply(textured.get());
    geometry.draw(info);
    if (geometry.getStateSet()) state.popStateSet();
    state.apply();
}

} // namespace

Ico::CompileInfo::CompileInfo(osg::GraphicsContext* context, IncrementalCompileOperation* ico)
    : incrementalCompileOperation(ico)
{
    setState(context->getState());
}

bool Ico::CompileInfo::okToCompile(double estimatedTimeForCompile) const
{
    const bool fits = owesProgress || timer.elapsedTime() + estimatedTimeForCompile <= allocatedTime;
    return compileAll || (fits && maxNumObjectsToCompile > 0);
}

Ico::CompileDrawableOp::CompileDrawableOp(osg::Drawable* drawable) : _drawable(drawable) {}

double Ico::CompileDrawableOp::estimatedTimeForCompile(CompileInfo& info) const
{
    return secondsToCompile(_drawable->asGeometry(), info);
}

bool Ico::CompileDrawableOp::compile(CompileInfo& info)
{
    _drawable->compileGLObjects(info);
    return true;
}

Ico::CompileTextureOp::CompileTextureOp(osg::Texture* texture) : _texture(texture) {}

double Ico::CompileTextureOp::estimatedTimeForCompile(CompileInfo& info) const
{
    return secondsToCompile(_texture.get(), info);
}

bool Ico::CompileTextureOp::compile(CompileInfo& info)
{
    _texture->compileGLObjects(*info.getState());
    const Ico* ico = info.incrementalCompileOperation;
    if (const osg::Geometry* geometry = ico ? ico->getForceTextureDownloadGeometry() : nullptr)
        drawWithTexture(*geometry, _texture.get(), info);
    return true;
}

Ico::CompileProgramOp::CompileProgramOp(osg::Program* program) : _program(program) {}

double Ico::CompileProgramOp::estimatedTimeForCompile(CompileInfo& info) const
{
    return secondsToCompile(_program.get(), info);
}

bool Ico::CompileProgramOp::compile(CompileInfo& info)
{
    // Only a draw knows the defines, and without them the shaders may not even compile.
    if (_program->getShaderDefines().empty()) _program->compileGLObjects(*info.getState());
    return true;
}

void Ico::CompileList::add(CompileOp* compileOp) { _compileOps.emplace_back(compileOp); }
void Ico::CompileList::add(osg::Drawable* drawable) { add(new CompileDrawableOp(drawable)); }
void Ico::CompileList::add(osg::Texture* texture) { add(new CompileTextureOp(texture)); }
void Ico::CompileList::add(osg::Program* program) { add(new CompileProgramOp(program)); }

double Ico::CompileList::estimatedTimeForCompile(CompileInfo& info) const
{
    double seconds = 0;
    for (const osg::ref_ptr<CompileOp>& op : _compileOps) seconds += op->estimatedTimeForCompile(info);
    return seconds;
}

bool Ico::CompileList::compile(CompileInfo& info)
{
    auto op = _compileOps.begin();
    while (op != _compileOps.end() && info.okToCompile((*op)->estimatedTimeForCompile(info)))
    {
        info.owesProgress = false;
        if (info.maxNumObjectsToCompile > 0) --info.maxNumObjectsToCompile;
        op = (*op)->compile(info) ? _compileOps.erase(op) : std::next(op);
    }
    return empty();
}

Ico::CompileSet::CompileSet() = default;
Ico::CompileSet::CompileSet(osg::Node* subgraphToCompile) : _subgraphToCompile(subgraphToCompile) {}

Ico::CompileSet::CompileSet(osg::Group* attachmentPoint, osg::Node* subgraphToCompile)
    : _subgraphToCompile(subgraphToCompile), _attachmentPoint(attachmentPoint)
{}

Ico::CompileSet::~CompileSet() = default;

void Ico::CompileSet::buildCompileMap(ContextSet& contexts, StateToCompile& found)
{
    if (found.empty()) return;
    for (osg::GraphicsContext* context : contexts)
    {
        CompileList& list = _compileMap[context];
        if (list.empty()) ++_numberCompileListsToCompile;
        _finished.erase(context);
        for (osg::Drawable* drawable : found._drawables) list.add(drawable);
        for (osg::Texture* texture : found._textures) list.add(texture);
        for (osg::Program* program : found._programs) list.add(program);
    }
}

void Ico::CompileSet::buildCompileMap(ContextSet& contexts, GLObjectsVisitor::Mode mode)
{
    if (contexts.empty() || !_subgraphToCompile) return;
    StateToCompile found(mode, _markerObject.get());
    _subgraphToCompile->accept(found);
    buildCompileMap(contexts, found);
}

bool Ico::CompileSet::compile(CompileInfo& info)
{
    // Contexts work in parallel, so each touches only its own entry.
    const auto own = _compileMap.find(info.getState()->getGraphicsContext());
    if (own != _compileMap.end() && !own->second.empty() && own->second.compile(info)) stopWaitingFor(own->first);
    return compiled();
}

void Ico::CompileSet::stopWaitingFor(osg::GraphicsContext* context)
{
    const std::lock_guard lock(_finishedMutex);
    if (!compiled() && _compileMap.contains(context) && _finished.insert(context).second)
        --_numberCompileListsToCompile;
}

} // namespace osgUtil
