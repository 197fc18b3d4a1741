import type { ApprovalRequest } from '@tabwarden/core';
import type { ComponentChildren, JSX } from 'preact';
import { Folded } from './folded.tsx';
import { exact } from './wording.ts';

type Row = [name: string, value: string, note?: string];

function Fields({ title, rows }: { title: string; rows: Row[] }): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <Part title={`${title} (${rows.length})`}>
      <table class="fields" aria-label={title}>
        <tbody>
          {rows.map(([name, value, note], index) => (
            <tr key={index}>
              <th scope="row">
                <Folded text={exact(name)} longest={100} />
              </th>
              <td>
                {value ? <Folded text={exact(value)} /> : <i class="quiet">empty</i>}
                {note && (
                  <p class="quiet">
                    <Folded text={exact(note)} longest={100} />
                  </p>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Part>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <h4>{title}</h4>
      {children}
    </div>
  );
}

/** All that a request sends. Only a long value is folded, and never a field, so Approve comes after every one. */
export function RequestContent({ request }: { request: ApprovalRequest }): JSX.Element {
  const { changed, query, body, cut } = request;
  const changes = changed.map(({ label, name, value, was, given }): Row => {
    const notes = [
      name !== label && `sent as ${name}`,
      given && `entered as “${given}”`,
      was && `was “${was}”`,
    ];
    return [label, value, notes.filter(Boolean).join(', ')];
  });
  return (
    <>
      <Fields title="Changed on the page" rows={changes} />
      <Fields title="Query" rows={query} />
      {typeof body !== 'string' && <Fields title="Form" rows={body} />}
      {typeof body === 'string' && body && (
        <Part title="Body">
          {body.split('\n').map((line, index) => (
            <p key={index} class="code text">
              <Folded text={exact(line)} />
            </p>
          ))}
        </Part>
      )}
      {query.length + body.length === 0 && <p class="quiet">It has no query and no body.</p>}
      {cut && <p class="bad">It is too long to be shown whole. You would approve the rest unseen.</p>}
    </>
  );
}
