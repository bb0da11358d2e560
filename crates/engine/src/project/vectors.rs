//! The word vectors' place in a project.

use super::Project;
use super::sources::Site;
use crate::bundle::{Lazy, Packing, damaged};
use crate::vectors::{self, Bilingual, Projection, Trained, WordVectors};
use lemmary_api::project::Build;
use lemmary_api::{Result, refuse};

const TOPICAL: &str = "derived/vectors/topical";
const SIMILAR: &str = "derived/vectors/similar";
const PROJECTION: &str = "derived/vectors/projection";
const BILINGUAL: &str = "derived/vectors/bilingual";

#[derive(Default)]
pub(super) struct Vectors {
    topical: Lazy<WordVectors>,
    similar: Lazy<WordVectors>,
    projection: Lazy<Projection>,
    bilingual: Lazy<Bilingual>,
}

impl Project {
    /// The vectors that the scorers use.
    pub fn topical_vectors(&self) -> Result<&WordVectors> {
        self.vectors.topical.get(|| self.load_vectors(TOPICAL))
    }

    /// The vectors behind similar words.
    pub fn similar_vectors(&self) -> Result<&WordVectors> {
        self.vectors.similar.get(|| self.load_vectors(SIMILAR))
    }

    pub fn projection(&self) -> Result<&Projection> {
        self.vectors.projection.get(|| self.bundle()?.load(PROJECTION))
    }

    pub fn bilingual_vectors(&self) -> Result<&Bilingual> {
        if self.manifest.second_language.is_none() {
            refuse!("this project has no second language. Build it with a second corpus and a word list.");
        }
        self.vectors.bilingual.get(|| {
            let vectors: Bilingual = self.bundle()?.load(BILINGUAL)?;
            if vectors.is_sound(self.corpus.vocabulary()) { Ok(vectors) } else { Err(damaged(BILINGUAL)) }
        })
    }

    fn load_vectors(&self, part: &str) -> Result<WordVectors> {
        let vectors: WordVectors = self.bundle()?.load(part)?;
        if vectors.is_sound(self.corpus.vocabulary()) { Ok(vectors) } else { Err(damaged(part)) }
    }

    pub(super) fn build_vectors(&mut self, _plan: &Build, site: &mut Site) -> Result<()> {
        let progress = |stage: &str, done| site.host.progress(stage, done);
        let Trained { topical, similar, projection } =
            vectors::train(&self.corpus, self.manifest.embedding, &progress)?;
        site.writer.save(TOPICAL, &topical, Packing::Stored)?;
        site.writer.save(SIMILAR, &similar, Packing::Stored)?;
        site.writer.save(PROJECTION, &projection, Packing::Stored)?;
        self.vectors = Vectors {
            topical: topical.into(),
            similar: similar.into(),
            projection: projection.into(),
            bilingual: Lazy::default(),
        };
        Ok(())
    }
}
