import { findFiles } from "../cli/find-files";
import { saveStudy, type StudyOptions, withStudy } from "../platform/node/studies";
import type * as Api from "./api";
import { studyOf } from "./study";

function open(where: StudyOptions, options: Api.StudyOptions): Promise<Api.Study> {
  return new Promise((resolve, reject) => {
    const closed: Promise<void> = withStudy(
      { ...where, threads: options.threads },
      (services) =>
        new Promise<void>((end) => {
          const close = (): Promise<void> => (end(), closed);
          resolve(
            studyOf(
              services,
              { filesAt: findFiles, save: (...to) => saveStudy(services, ...to), close },
              options,
            ),
          );
        }),
    );
    closed.catch(reject);
  });
}

export const createStudy: typeof Api.createStudy = (options = {}) =>
  open({ name: options.name }, options);

export const openStudy: typeof Api.openStudy = (file, options = {}) => open({ file }, options);
